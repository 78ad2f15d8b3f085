import type { Json } from '../../api/json.ts';
import { Tally } from '../../learn/tally.ts';
import type { Random } from '../../values/random.ts';

interface Spoiler {
  readonly kind: string;
  readonly value?: Json;
}

const CONTEST = Array.from({ length: 12 }, (_, index) => index * 7);

/** Chooses among ways to spoil a call, by how often each kind has made this API fail. */
export class Spoilers {
  readonly #tallies = new Map<string, Tally>();

  /** Strongly prefers one that this place has not been sent. `sent` counts by index. */
  choose<T extends Spoiler>(spoilers: readonly T[], sent: number[], random: Random): T | undefined {
    // Weighing a few is nearly as good as weighing all, and this runs for most calls.
    const start = random.integer(0, spoilers.length - 1);
    const indexes = CONTEST.map((step) => (start + step) % spoilers.length);
    const promiseAt = (index: number): number => 0.05 + (this.#tallies.get(spoilers[index]?.kind ?? '')?.mean ?? 0.3);
    const index = random.weighted(indexes, (each) => promiseAt(each) / (1 + 100 * (sent[each] ?? 0))) ?? 0;
    const chosen = spoilers[index];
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
