import { valueAt, withValueAt } from '../../api/pointer.ts';
import type { Call } from '../../http/call.ts';
import type { Field } from '../../learn/field.ts';
import type { Profile } from '../../learn/profile.ts';
import { oddValues } from '../../values/odd.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';
import { Spoilers } from './spoilers.ts';
import type { Strategy } from './strategy.ts';

const MOST_FIELDS = 150;
const MISSING = { kind: 'missing', value: undefined };

interface Progress {
  /** How often each of the field's odd values, by index, has been sent. */
  readonly sent: number[];
  total: number;
}

/** Changes one input of a call that works: its type, bound, size, shape or presence. */
export class Mutate implements Strategy {
  readonly #progress = new Map<Field, Progress>();
  readonly #fields = new Map<Field, Field[]>();
  readonly #spoilers = new Spoilers();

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
    let kind = '';
    const tamper = (call: Call): Call => {
      const progress = this.#progress.get(field) ?? { sent: [], total: 0 };
      this.#progress.set(field, progress);
      progress.total++;
      const odd = oddValues(field.schema, valueAt(call.inputs, field.pointer) ?? null);
      const changes = field.required && !field.isInPath ? [...odd, MISSING] : odd;
      const change = this.#spoilers.choose(changes, progress.sent, random) ?? MISSING;
      kind = change.kind;
      return { ...call, inputs: withValueAt(call.inputs, field.pointer, change.value) };
    };
    const visit = await session.call(profile.endpoint, { ...intent, form, presence, tamper });
    this.#spoilers.note(kind, visit, profile);
  }
}
