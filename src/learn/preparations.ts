import type { Endpoint } from '../api/endpoints.ts';
import type { Random } from '../values/random.ts';
import { Tally, weightOf } from './tally.ts';

/** Writes to make on a resource, in order, to bring it into a state in which an operation works. */
export interface Preparation {
  readonly writes: readonly Endpoint[];
  readonly tally: Tally;
}

const MOST_PREPARATIONS = 5;
const MOST_WRITES = 6;

/** How to reach an operation that works only in some states, such as a step of a business flow. */
export class Preparations {
  readonly #none: Preparation = { writes: [], tally: new Tally(1) };
  readonly #known: Preparation[] = [];

  /** The writes that work best, where any are needed. */
  get best(): readonly Endpoint[] {
    return [this.#none, ...this.#known].reduce((best, each) => (worthOf(each) > worthOf(best) ? each : best)).writes;
  }

  choose(random: Random): Preparation {
    if (this.#known.length === 0 || this.#none.tally.mean > 0.8) return this.#none;
    const chosen = random.weighted([this.#none, ...this.#known], worthOf) ?? this.#none;
    if (chosen.writes.length === 0 || !random.chance(0.15)) return chosen;
    // Leaving a write out now and then finds the shortest way.
    return { writes: chosen.writes.toSpliced(random.integer(0, chosen.writes.length - 1), 1), tally: new Tally(1) };
  }

  /** Takes the writes that came before a success. */
  learn(history: () => readonly Endpoint[]): void {
    if (this.#none.tally.mean > 0.6) return;
    const writes = [...new Set(history())].slice(-MOST_WRITES);
    const isKnown = this.#known.some(
      (known) => known.tally.mean > 0.4 && known.writes.every((write) => writes.includes(write)),
    );
    if (writes.length === 0 || isKnown) return;
    this.#known.push({ writes, tally: new Tally(0.8) });
    this.#known.sort((one, other) => worthOf(other) - worthOf(one)).splice(MOST_PREPARATIONS);
  }
}

function worthOf(preparation: Preparation): number {
  return weightOf(preparation) / (1 + preparation.writes.length);
}
