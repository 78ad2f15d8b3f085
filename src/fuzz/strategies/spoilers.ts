import type { Json } from '../../api/json.ts';
import type { Profile } from '../../learn/profile.ts';
import { Tally } from '../../learn/tally.ts';
import type { Visit } from '../../scenario/visit.ts';
import type { Random } from '../../values/random.ts';

interface Spoiler {
  readonly kind: string;
  readonly value?: Json;
}

/** Ways to spoil a call, and which have made this API fail, since it tends to make the same mistake elsewhere. */
export class Spoilers {
  readonly #tallies = new Map<string, Tally>();

  /** Prefers a kind that has worked, and one that this place has not been sent. `sent` counts by index. */
  choose<T extends Spoiler>(spoilers: readonly T[], sent: number[], random: Random): T | undefined {
    const chosen = random.weighted(
      spoilers,
      (each, index) => this.promiseOf(each.kind) ** 2 / (1 + 200 * (sent[index] ?? 0)),
    );
    const index = spoilers.indexOf(chosen as T);
    // A bulky value is dear for both sides, and a second one seldom shows more than the first.
    if (chosen) sent[index] = (sent[index] ?? 0) + 1 + bulkOf(chosen.value) ** 2;
    return chosen;
  }

  promiseOf(kind: string): number {
    return 0.05 + (this.#tallies.get(kind)?.mean ?? 0.2);
  }

  note(kind: string, visit: Visit | undefined, profile: Profile): void {
    // An operation that fails anyway says nothing about the spoiler.
    if (visit === undefined || (profile.viability.mean < 0.5 && (profile.usualRefusal?.status ?? 0) >= 500)) return;
    const tally = this.#tallies.get(kind) ?? new Tally(0.2);
    tally.add(visit.outcome === 'failed' ? 1 : 0);
    this.#tallies.set(kind, tally);
  }
}

function bulkOf(value: Json | undefined): number {
  return typeof value === 'string' ? value.length / 500 : Array.isArray(value) ? value.length / 20 : 0;
}
