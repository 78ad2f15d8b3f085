import type { Json } from '../../api/json.ts';
import { valueAt, withValueAt } from '../../api/pointer.ts';
import type { Call } from '../../http/call.ts';
import type { Field } from '../../learn/field.ts';
import type { Form, Profile } from '../../learn/profile.ts';
import { oddValues } from '../../values/odd.ts';
import type { Random } from '../../values/random.ts';
import type { Session } from '../session.ts';
import { reliableIntent } from './reliable.ts';
import { Spoilers } from './spoilers.ts';
import { isBrokenBy, type Spoiling, type Spread } from './spread.ts';
import type { Strategy } from './strategy.ts';

/** An input that can be changed, and what it has been sent. */
interface Target {
  readonly field: Field;
  readonly interest: number;
  /** How often each of its odd values, by index, has been sent. */
  readonly sent: number[];
  total: number;
}

interface Change {
  readonly kind: string;
  readonly value?: Json;
}

const MOST_FIELDS = 150;
const MISSING: Change = { kind: 'missing' };

/** Changes one input of a call that works: its type, bound, size, shape or presence. */
export class Mutate implements Strategy {
  readonly #targets = new Map<Form, Target[]>();
  readonly #spoilers = new Spoilers();

  constructor(readonly spread: Spread) {}

  appeal({ acceptedPlans, endpoint: { operation } }: Profile): number {
    if (operation.parameters.length === 0 && !operation.body) return 0;
    return acceptedPlans.length > 0 ? 12 : 1.5;
  }

  async play(profile: Profile, session: Session): Promise<void> {
    const { random } = session;
    const { base, redraw, density } = reliableIntent(profile, random);
    const form = profile.forms.find(({ root }) => root === base?.root) ?? profile.chooseForm(random);
    const target = random.weighted(this.#targetsIn(form, profile), ({ interest, total }) => interest / (10 + total));
    if (target === undefined) return;
    const { field } = target;
    let change = MISSING;
    const tamper = (call: Call): Call => {
      change = this.#changeFor(target, call, random);
      return changed(call, field, change);
    };
    const visit = await session.call(profile.endpoint, {
      base,
      redraw,
      density,
      form,
      presence: field.presence,
      tamper,
    });
    this.#spoilers.note(change.kind, isBrokenBy(visit, profile));
    if (visit?.outcome === 'failed')
      this.spread.note(`${field.name} ${change.kind}`, this.#onNamesakes(field, change), visit, profile);
  }

  #changeFor(target: Target, { inputs }: Call, random: Random): Change {
    const { field, sent } = target;
    // Leaving a required input out comes first, and then as often as any odd value.
    if (target.total++ % 50 === 0 && field.isNeeded && !field.isInPath) return MISSING;
    return (
      this.#spoilers.choose(oddValues(field.schema, valueAt(inputs, field.pointer) ?? null), sent, random) ?? MISSING
    );
  }

  #onNamesakes({ name, kind }: Field, change: Change): Spoiling {
    return (profile) => {
      const form = profile.forms[0] as Form;
      const field = this.#targetsIn(form, profile).find(
        (each) => each.field.name === name && each.field.kind === kind,
      )?.field;
      return field && { form, presence: field.presence, tamper: (call) => changed(call, field, change) };
    };
  }

  #targetsIn(form: Form, { endpoint: { route } }: Profile): Target[] {
    let targets = this.#targets.get(form);
    if (targets === undefined) {
      const own = route.parameters.slice(route.stops.at(-1)?.start).map(({ name }) => name);
      // The operations nearer the root try the outer placeholders often enough.
      const interestIn = ({ isInPath, name, depth }: Field): number =>
        (isInPath ? (own.includes(name) ? 0.5 : 0.05) : 1) / depth;
      targets = form.root
        .descendants(MOST_FIELDS)
        .map((field) => ({ field, interest: interestIn(field), sent: [], total: 0 }));
      this.#targets.set(form, targets);
    }
    return targets;
  }
}

function changed(call: Call, { pointer }: Field, { value }: Change): Call {
  return { ...call, inputs: withValueAt(call.inputs, pointer, value) };
}
