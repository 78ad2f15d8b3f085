import { isObject, type Json, type JsonObject } from '../api/json.ts';
import { childPointer } from '../api/pointer.ts';

/** The thing that a body describes, and where in the body it is. */
export interface Entity {
  readonly pointer: string;
  readonly fields: JsonObject;
}

const ENVELOPE = /^(data|result|payload|item|body|content|response|value|record|object)$/i;
const OWN_ID = /^(_?id|uuid|guid)$/i;

/** Looks inside envelopes such as `{ "data": … }` and `{ "user": … }`. */
export function entityOf(body: Json | undefined, pointer = ''): Entity | undefined {
  if (!isObject(body)) return undefined;
  const keys = Object.keys(body);
  if (keys.some((key) => OWN_ID.test(key))) return { pointer, fields: body };
  const inner = keys.find((key) => isObject(body[key]) && (keys.length === 1 || ENVELOPE.test(key)));
  return inner === undefined ? { pointer, fields: body } : entityOf(body[inner], childPointer(pointer, inner));
}

/** Whether two bodies clearly describe one thing, and not two things that happen to share an id. */
export function isSameEntity(one: Entity | undefined, other: Entity | undefined): boolean {
  if (one === undefined || other === undefined) return false;
  const shared = Object.keys(one.fields).filter((key) => {
    const value = one.fields[key];
    return Object.hasOwn(other.fields, key) && typeof value !== 'object' && typeof value !== 'boolean' && value !== '';
  });
  const equal = shared.filter((key) => one.fields[key] === other.fields[key]);
  if (shared.some((key) => OWN_ID.test(key) && !equal.includes(key))) return false;
  return equal.length >= 2 && equal.length >= 0.7 * shared.length;
}

/** Proof of identity only between two things of one kind. */
export function hasSameId(one: Entity | undefined, other: Entity | undefined): boolean {
  return Object.entries(one?.fields ?? {}).some(
    ([key, id]) => OWN_ID.test(key) && id !== null && id === other?.fields[key],
  );
}
