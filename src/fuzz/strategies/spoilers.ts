import type { Profile } from '../../learn/profile.ts';
import { Tally } from '../../learn/tally.ts';
import type { Visit } from '../../scenario/visit.ts';
import type { Random } from '../../values/random.ts';

/** Ways to spoil a call, and which have made this API fail, since it tends to make the same mistake elsewhere. */
export class Spoilers {
  readonly #tallies = new Map<string, Tally>();

  /** Prefers a kind that has worked, and one that this place has not been sent. `sent` counts by index. */
  choose(kinds: readonly { readonly kind: string }[], sent: number[], random: Random): number {
    const index =
      random.weighted(kinds.keys(), (each) => this.promiseOf(kinds[each]?.kind ?? '') / (1 + 50 * (sent[each] ?? 0))) ??
      0;
    sent[index] = (sent[index] ?? 0) + 1;
    return index;
  }

  promiseOf(kind: string): number {
    return 0.02 + (this.#tallies.get(kind)?.mean ?? 0.2);
  }

  note(kind: string, visit: Visit | undefined, profile: Profile): void {
    // An operation that fails anyway says nothing about the spoiler.
    if (visit === undefined || (profile.viability.mean < 0.5 && (profile.usualRefusal?.status ?? 0) >= 500)) return;
    const tally = this.#tallies.get(kind) ?? new Tally(0.2);
    tally.add(visit.outcome === 'failed' ? 1 : 0);
    this.#tallies.set(kind, tally);
  }
}
