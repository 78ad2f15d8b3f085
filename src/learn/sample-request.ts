import type { Content, Operation } from '../api/operation.ts';
import { childPointer, withValueAt } from '../api/pointer.ts';
import type { Inputs } from '../http/call.ts';
import { compileCall, keepsRoute } from '../http/compile-call.ts';
import type { WireRequest } from '../http/exchange.ts';
import { fillTemplate } from '../http/template.ts';
import { judgeRequest } from '../http/validity.ts';
import { Random } from '../values/random.ts';
import { checkedValue } from '../values/valid.ts';

const TRIES = 6;

/** The smallest request that is valid as it goes on the wire, or what stands in the way of one. */
export function sampleRequest(operation: Operation): WireRequest | { readonly obstacle: string } {
  const random = new Random(0);
  let best: WireRequest | { obstacle: string } | undefined;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    // An empty object or list leaves no trace in a query or a form, so later tries fill more in.
    const inputs = requiredInputs(operation, random, attempt / TRIES);
    if (typeof inputs === 'string') {
      best ??= { obstacle: `no value fits ${inputs}` };
      continue;
    }
    const request = fillTemplate(compileCall(operation, { operation: operation.id, inputs }, ''), () => null);
    const { verdict, violations } = judgeRequest(operation, request, '');
    if (verdict === 'valid') return request;
    if (verdict === 'ambiguous' && (best === undefined || 'obstacle' in best)) best = request;
    best ??= { obstacle: violations.map(({ at, message }) => `${at} ${message}`).join('; ') };
  }
  return best as WireRequest;
}

/** Gives the pointer of an input that nothing fits, in place of the inputs. */
function requiredInputs({ parameters, body, method }: Operation, random: Random, optional: number): Inputs | string {
  const wanted = parameters
    .filter(({ required }) => required)
    .map(({ name, in: location, schema }) => ({ name, schema, pointer: childPointer(`/${location}`, name) }));
  if (body && (body.required || !/^(GET|HEAD|DELETE)$/.test(method))) {
    wanted.push({ name: 'body', schema: (body.contents[0] as Content).schema, pointer: '/body' });
  }
  let inputs: Inputs = {};
  for (const { name, schema, pointer } of wanted) {
    const value = checkedValue(schema, random, { name, optional });
    if (value === undefined || (pointer.startsWith('/path/') && !keepsRoute(value))) return pointer;
    inputs = withValueAt(inputs, pointer, value);
  }
  return inputs;
}
