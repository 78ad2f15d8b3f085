import { valueAt, withValueAt } from '../../api/pointer.ts';
import type { Call } from '../../http/call.ts';
import type { Field } from '../../learn/field.ts';
import type { Profile } from '../../learn/profile.ts';
import { Tally } from '../../learn/tally.ts';
import { oddValues } from '../../values/odd.ts';
import type { Random } from '../../values/random.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';
import type { Strategy } from './strategy.ts';

const MOST_FIELDS = 150;

interface Progress {
  /** How often each of the field's odd values, by index, has been sent. */
  readonly sent: number[];
  total: number;
}

/** Changes one input of a call that works: its type, bound, size, shape or presence. */
export class Mutate implements Strategy {
  readonly #progress = new Map<Field, Progress>();
  readonly #fields = new Map<Field, Field[]>();
  /** Which kinds of odd value have made this API fail, since it tends to make the same mistake elsewhere. */
  readonly #kinds = new Map<string, Tally>();

  appeal({ acceptedPlans, endpoint: { operation } }: Profile): number {
    if (operation.parameters.length === 0 && !operation.body) return 0;
    return acceptedPlans.length > 0 ? 12 : 1.5;
  }

  async play(profile: Profile, session: Session): Promise<void> {
    const { random } = session;
    const intent = reliableIntent(profile, random);
    const form = profile.forms.find(({ root }) => root === intent.base?.root) ?? profile.chooseForm(random);
    const fields = this.#fields.get(form.root) ?? form.root.descendants(MOST_FIELDS);
    this.#fields.set(form.root, fields);
    const ownPlaceholders = profile.endpoint.route.parameters.slice(profile.endpoint.route.stops.at(-1)?.start);
    const field = random.weighted(fields, (each) => {
      // The operations nearer the root try the outer placeholders often enough.
      const isShared = each.isInPath && !ownPlaceholders.some(({ name }) => name === each.name);
      return (isShared ? 0.05 : each.isInPath ? 0.5 : 1) / (each.depth * (10 + (this.#progress.get(each)?.total ?? 0)));
    });
    if (field === undefined) return;
    const presence = new Map<Field, boolean>();
    for (let above: Field | undefined = field; above; above = above.parent) presence.set(above, true);
    let kind: Tally | undefined;
    const tamper = (call: Call): Call => {
      const change = this.#changeFor(field, call, random);
      kind = change.kind;
      return { ...call, inputs: change.inputs };
    };
    const visit = await session.call(profile.endpoint, { ...intent, form, presence, tamper });
    kind?.add(visit?.outcome === 'failed' && profile.viability.mean > 0.2 ? 1 : 0);
  }

  #changeFor(field: Field, { inputs }: Call, random: Random): Pick<Call, 'inputs'> & { kind: Tally } {
    const progress = this.#progress.get(field) ?? { sent: [], total: 0 };
    this.#progress.set(field, progress);
    const odd = oddValues(field.schema, valueAt(inputs, field.pointer) ?? null);
    // One index past the odd values stands for leaving a required input out.
    const count = odd.length + (field.required && !field.isInPath ? 1 : 0);
    const kindAt = (index: number): Tally => this.#tallyOf(odd[index]?.kind ?? 'missing');
    const index =
      random.weighted(
        Array.from({ length: count }, (_, each) => each),
        (each) => (0.05 + kindAt(each).mean) / (1 + 20 * (progress.sent[each] ?? 0)),
      ) ?? 0;
    progress.sent[index] = (progress.sent[index] ?? 0) + 1;
    progress.total++;
    return { inputs: withValueAt(inputs, field.pointer, odd[index]?.value), kind: kindAt(index) };
  }

  #tallyOf(kind: string): Tally {
    const tally = this.#kinds.get(kind) ?? new Tally(0.2);
    this.#kinds.set(kind, tally);
    return tally;
  }
}
