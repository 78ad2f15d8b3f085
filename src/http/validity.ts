import { isObject } from '../api/json.ts';
import { kindOf } from '../api/media-type.ts';
import type { Operation, Parameter } from '../api/operation.ts';
import { childOf, childPointer } from '../api/pointer.ts';
import type { Schema, Violation } from '../api/schema.ts';
import { type Reading, readRequest } from './decode/read-request.ts';
import type { WireRequest } from './exchange.ts';
import { isInputHeader } from './framing-headers.ts';
import { certainViolations } from './judge/certain-violations.ts';
import { isUnfinishedJson, repeatsKeys } from './judge/json-text.ts';
import { isWithin, mayHaveVanished } from './judge/lenient-reading.ts';
import { layoutOf } from './layout.ts';

export interface Validity {
  /** `invalid` when every reasonable server would find it so, and `ambiguous` when servers differ. */
  readonly verdict: 'valid' | 'invalid' | 'ambiguous';
  /** Only the certain ones, so empty unless invalid. `at` points into the inputs, as `/query/limit` does. */
  readonly violations: readonly Violation[];
}

/** Undefined when an input is valid, and empty when it is not certain to be invalid. */
type Flaws = readonly Violation[] | undefined;

const VALID: Validity = { verdict: 'valid', violations: [] };
const AMBIGUOUS: Validity = { verdict: 'ambiguous', violations: [] };

/** Judges the bytes of a request, without its credentials, and not the call that they came from. */
export function judgeRequest(operation: Operation, request: WireRequest, basePath: string): Validity {
  const reading = readRequest(operation, request, basePath);
  const { inputs, doubts } = reading;
  if (doubts.includes('')) return AMBIGUOUS;

  let valid = doubts.length === 0;
  const violations: Violation[] = [];
  const add = (flaws: readonly Violation[], place: string): void => {
    valid = false;
    for (const flaw of flaws) {
      const at = place + flaw.at;
      if (!doubts.some((doubt) => isWithin(at, doubt))) violations.push({ ...flaw, at });
    }
  };
  for (const parameter of operation.parameters) {
    const flaws = parameterFlaws(parameter, reading);
    if (flaws) add(flaws, childPointer(`/${parameter.in}`, parameter.name));
  }
  const flaws = bodyFlaws(operation, request, reading);
  if (flaws) add(flaws, '/body');
  const unfinished = unfinishedBody(operation, request, reading);
  if (unfinished) violations.push(unfinished);

  if (violations.length > 0) return { verdict: 'invalid', violations };
  const declared = layoutOf(operation).parameters.query;
  const hasUnknown = isObject(inputs.query) && Object.keys(inputs.query).some((name) => !declared.has(name));
  return valid && !hasUnknown ? VALID : AMBIGUOUS;
}

function parameterFlaws({ in: location, name, required, schema, mediaType }: Parameter, { inputs }: Reading): Flaws {
  const value = childOf(inputs[location], name);
  if (value !== undefined) return certainViolations(value, schema, kindOf(mediaType ?? '') === 'json');
  if (!required || (location === 'header' && !isInputHeader(name))) return undefined;
  return missing(schema);
}

function bodyFlaws({ body, method }: Operation, request: WireRequest, { inputs, content }: Reading): Flaws {
  const value = inputs.body;
  if (value === undefined && !body?.required) return undefined;
  if (body === undefined || method === 'GET' || method === 'HEAD') return [];
  if (value === undefined) {
    const flaws = body.contents.map(({ schema }) => (schema.types.length === 0 ? [] : missing(schema)));
    return flaws.every((each) => each.length > 0) ? flaws[0] : [];
  }
  if (content === undefined) return [];
  const isJson = kindOf(content.mediaType) === 'json';
  const flaws = certainViolations(value, content.schema, isJson);
  if (!flaws?.length) return flaws;
  // A null body is no body to many servers.
  if (value === null) return body.required && !mayHaveVanished(content.schema) ? flaws : [];
  return isJson && repeatsKeys(String(request.body), value) ? [] : flaws;
}

/** JSON that does not parse is read as text, and doubted. One that is cut short is beyond doubt. */
function unfinishedBody({ method }: Operation, request: WireRequest, reading: Reading): Violation | undefined {
  const { content, inputs } = reading;
  if (typeof inputs.body !== 'string' || content === undefined || kindOf(content.mediaType) !== 'json')
    return undefined;
  const { types, where } = content.schema;
  // A server that wants no particular body, or text, may never parse it.
  if (method === 'GET' || method === 'HEAD' || types.length === 0 || types.includes('string')) return undefined;
  if (!isUnfinishedJson(String(request.body))) return undefined;
  return { keyword: 'syntax', at: '/body', where, message: 'must be well-formed JSON', value: inputs.body };
}

function missing(schema: Schema): Violation[] {
  if (mayHaveVanished(schema)) return [];
  return [{ keyword: 'required', at: '', where: schema.where, message: 'is required', value: undefined }];
}
