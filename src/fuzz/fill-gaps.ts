import type { Schema } from '../api/schema.ts';
import type { Draft, Gap } from '../learn/draft.ts';
import type { Link } from '../learn/links.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Reference } from '../values/hole.ts';
import type { Endpoint } from '../api/endpoints.ts';
import type { Field } from '../learn/field.ts';
import type { Session } from './session.ts';
import type { Need } from './supplier.ts';

/** Fills the draft's linked inputs. Gives the links that it made up on the way, to be remembered if the call works. */
export async function fillGaps(draft: Draft, need: Need, session: Session): Promise<Map<Field, Link>> {
  const { supplier, random } = session;
  const discovered = new Map<Field, Link>();
  // Inputs from one producer come from one visit, as a name and its password must.
  const used = new Map<Endpoint, { visit: Visit; label: string }>();

  const position = random.fraction();

  async function linked({ field, source }: Gap, link: Link): Promise<Reference | undefined> {
    const earlier = used.get(link.producer);
    // The same output twice, as in a transfer's two accounts, mostly wants two different things.
    const wantsAnother = earlier?.label === source.label && random.chance(0.8);
    const follow = (visit: Visit | undefined): Reference | undefined => {
      if (visit) used.set(link.producer, { visit, label: source.label });
      return (
        visit &&
        supplier.follow(link, visit, [field.schema as Schema], wantsAnother ? random.fraction() : position)?.[0]
      );
    };
    if (earlier && !wantsAnother) return follow(earlier.visit);
    // Where the input's plain values work too, a new call just to fill it is seldom worth its cost.
    const canDoWithout =
      field.sources?.some(({ draw, tally }) => draw && tally.hasWorked && tally.mean > 0.8) && random.chance(0.9);
    const recalled =
      canDoWithout || random.chance(0.8) ? follow(supplier.recall(link.producer, need, earlier?.visit)) : undefined;
    return recalled || canDoWithout ? recalled : follow(await supplier.produce(link.producer, need));
  }

  for (const gap of draft.gaps) {
    const { field, source } = gap;
    const nearby = source.link ? undefined : supplier.nearby(field.schema as Schema, need);
    if (nearby) discovered.set(field, nearby.link);
    const reference = source.link ? await linked(gap, source.link) : nearby?.reference;
    if (reference) {
      gap.fill(reference);
      continue;
    }
    source.tally.add(0, 0.5);
    const [fallback] = field.sources ?? [];
    const value = fallback?.draw?.(random) ?? null;
    draft.choices.set(field, { source: fallback, value });
    gap.fill(value);
  }
  return discovered;
}
