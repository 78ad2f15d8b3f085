import type { Json } from '../../api/json.ts';
import { valueAt } from '../../api/pointer.ts';
import type { Call } from '../../http/call.ts';
import type { Step } from '../../scenario/scenario.ts';
import { withSources } from '../../scenario/slice.ts';
import type { Trace } from '../../scenario/trace.ts';
import type { Visit } from '../../scenario/visit.ts';
import { isHole } from '../../values/hole.ts';

interface Cause {
  readonly label: string;
  /** The inputs, and the earlier operations, without which it does not happen. */
  readonly inputs: readonly string[];
  readonly after: readonly string[];
  /** The kinds of value that have been seen to trigger it. */
  readonly kinds: Set<string>;
}

const MOST_WAITING = 2;
const MOST_EARLIER = 5;

/** Tells apart the errors of one operation whose bodies say nothing, by the smallest input that triggers each. */
export class MuteCauses {
  readonly #causes: Cause[] = [];
  #waiting = 0;
  #fruitless = 0;
  #passedOver = 0;

  /** The known cause that the failing call has all the marks of. */
  explaining(visit: Visit, trace: Trace, worksAtTimes: boolean): string | undefined {
    return this.#causes.find(({ inputs, after, kinds }) => {
      if (inputs.length + after.length === 0) return !worksAtTimes;
      const happened = after.every((id) =>
        trace.visits.some((each) => each.succeeded && each.endpoint.operation.id === id),
      );
      return happened && kinds.has(kindsAt(inputs, visit.step.call));
    })?.label;
  }

  /** Whether to shrink one more unexplained failure. The more often that found nothing new, the rarer it gets. */
  admits(): boolean {
    if (this.#waiting >= MOST_WAITING || this.#passedOver++ < 1.6 ** this.#fruitless - 1) return false;
    this.#passedOver = 0;
    this.#waiting++;
    return true;
  }

  /** Takes an admitted failure as it was shrunk, and gives its cause. */
  resolve(
    shrunk: { readonly steps: readonly Step[]; readonly triggers: readonly string[] } | undefined,
  ): string | undefined {
    this.#waiting--;
    if (shrunk === undefined) {
      this.#fruitless++;
      return undefined;
    }
    const { steps } = shrunk;
    const inputs = [...new Set(shrunk.triggers)].sort();
    const sources = withSources(steps, [steps.length - 1]);
    const earlier = new Set(steps.filter((_, index) => !sources.includes(index)).map(({ call }) => call.operation));
    // Where an input is the trigger, the steps only set the scene. Very many mean that shrinking was cut short.
    const after = inputs.length > 0 || earlier.size > MOST_EARLIER ? [] : [...earlier].sort();
    const marks = [...inputs, ...after].map(generalised);
    const known = this.#causes.find((cause) => {
      const others = [...cause.inputs, ...cause.after].map(generalised);
      const [fewer, more] = others.length < marks.length ? [others, marks] : [marks, others];
      return fewer.every((mark) => more.includes(mark)) && (fewer.length > 0 || more.length === 0);
    });
    this.#fruitless = known ? this.#fruitless + 1 : 0;
    const label =
      known?.label ??
      [
        inputs.length > 0 ? `with ${[...new Set(inputs.map(generalised))].join(', ')}` : '',
        after.length > 0 ? `after ${after.join(', ')}` : '',
      ]
        .join(' ')
        .trim();
    const same = this.#causes.find((cause) => String([cause.inputs, cause.after]) === String([inputs, after]));
    const cause = same ?? { label, inputs, after, kinds: new Set() };
    cause.kinds.add(kindsAt(inputs, (steps.at(-1) as Step).call));
    if (same === undefined) this.#causes.push(cause);
    return label;
  }
}

/** An array and its items are one input, and so are a body and its raw text. */
function generalised(mark: string): string {
  return mark.replace('rawBody', '/body').replace(/\/\d+(?=\/|$)/g, '');
}

function kindsAt(inputs: readonly string[], { inputs: values, override, mediaType }: Call): string {
  const wire: Record<string, string | undefined> = { ...override, mediaType };
  return inputs.map((input) => (input.startsWith('/') ? kindOf(valueAt(values, input)) : wire[input] && 'set')).join();
}

function kindOf(value: Json | undefined): string {
  if (isHole(value)) return 'plain';
  if (typeof value === 'number' || typeof value === 'bigint')
    return value <= 0 ? 'low' : value > 1e9 ? 'high' : 'plain';
  if (typeof value === 'string')
    return value === '' ? 'empty' : value.length > 200 ? 'long' : /^[\w@.-]+$/.test(value) ? 'plain' : 'odd';
  return typeof value === 'object' && value !== null ? 'container' : String(value);
}
