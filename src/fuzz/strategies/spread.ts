import type { Endpoint } from '../../api/endpoints.ts';
import type { Profile } from '../../learn/profile.ts';
import type { Visit } from '../../scenario/visit.ts';
import type { Random } from '../../values/random.ts';
import type { Intent } from '../intent.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';

/** How to spoil a call of any operation in one particular way; undefined where that does not apply. */
export type Spoiling = (profile: Profile) => Partial<Intent> | undefined;

interface Outbreak {
  readonly spoiling: Spoiling;
  readonly untried: Set<Endpoint>;
  hits: number;
  misses: number;
}

const MOST_OUTBREAKS = 500;

/** Tries what made one operation fail on all the others, since an API tends to make the same mistake elsewhere. */
export class Spread {
  readonly #known = new Set<string>();
  #outbreaks: Outbreak[] = [];

  constructor(readonly targets: readonly Endpoint[]) {}

  /** Takes the answer to a spoilt call. `label` is the same wherever the same spoiling is used. */
  note(label: string, spoiling: Spoiling, visit: Visit | undefined, profile: Profile): void {
    if (!isBrokenBy(visit, profile) || this.#known.has(label) || this.#known.size >= MOST_OUTBREAKS) return;
    this.#known.add(label);
    const untried = new Set(this.targets.filter((endpoint) => endpoint !== profile.endpoint));
    this.#outbreaks.push({ spoiling, untried, hits: 1, misses: 0 });
  }

  /** `near` are the operations that can use the scenario's instances, which saves set-up. */
  async play(session: Session, near: readonly Endpoint[]): Promise<void> {
    this.#outbreaks = this.#outbreaks.filter(({ untried, hits, misses }) => untried.size > 0 && misses < 4 + 6 * hits);
    const outbreak = session.random.weighted(this.#outbreaks, ({ hits, misses }) => (hits / (hits + misses + 1)) ** 2);
    if (outbreak === undefined) return;
    for (const endpoint of inOrder(outbreak.untried, near, session.random)) {
      const profile = session.knowledge.profileOf(endpoint);
      const spoilt = outbreak.untried.delete(endpoint) && outbreak.spoiling(profile);
      if (!spoilt) continue;
      const visit = await session.call(endpoint, { ...reliableIntent(profile, session.random), ...spoilt });
      if (isBrokenBy(visit, profile)) outbreak.hits++;
      else if (visit) outbreak.misses++;
      return;
    }
  }
}

function inOrder(untried: ReadonlySet<Endpoint>, near: readonly Endpoint[], random: Random): Endpoint[] {
  return [...random.shuffled(near.filter((endpoint) => untried.has(endpoint))), ...untried];
}

/** An operation that fails anyway says nothing about what was done to the call. */
export function isBrokenBy(visit: Visit | undefined, profile: Profile): boolean {
  return (
    visit !== undefined &&
    visit.status >= 500 &&
    (profile.viability.mean >= 0.5 || (profile.usualRefusal?.status ?? 0) < 500)
  );
}
