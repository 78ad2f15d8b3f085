import type { Json } from '../../api/json.ts';
import { Tally } from '../../learn/tally.ts';
import type { Random } from '../../values/random.ts';

interface Spoiler {
  readonly kind: string;
  readonly value?: Json;
}

/** Chooses among ways to spoil a call, by how often each kind has made this API fail. */
export class Spoilers {
  readonly #tallies = new Map<string, Tally>();

  /** Strongly prefers one that this place has not been sent. `sent` counts by index. */
  choose<T extends Spoiler>(spoilers: readonly T[], sent: number[], random: Random): T | undefined {
    const chosen = random.weighted(
      spoilers,
      ({ kind }, index) => (0.05 + (this.#tallies.get(kind)?.mean ?? 0.3)) / (1 + 100 * (sent[index] ?? 0)),
    );
    const index = spoilers.indexOf(chosen as T);
    // A bulky value is dear for both sides, and a second one seldom shows more than the first.
    if (chosen) sent[index] = (sent[index] ?? 0) + 1 + bulkOf(chosen.value) ** 2;
    return chosen;
  }

  note(kind: string, broke: boolean): void {
    const tally = this.#tallies.get(kind) ?? new Tally(0.3);
    tally.add(broke ? 1 : 0);
    this.#tallies.set(kind, tally);
  }
}

function bulkOf(value: Json | undefined): number {
  return typeof value === 'string' ? value.length / 500 : Array.isArray(value) ? value.length / 20 : 0;
}
