import { isObject, type Json } from '../api/json.ts';

/** A scalar that is known only when the call is sent. It can stand wherever a scalar can in a call's inputs. */
export type Hole = Fresh | Reference;

/** A value that no call has used before: `prefix`, then `length` new characters, then `suffix`. */
export type Fresh = {
  $hole: 'fresh';
  /** `integer` gives a number of `length` digits, and `uuid` a whole UUID; the others give text. */
  alphabet: 'lower' | 'upper' | 'digits' | 'hex' | 'integer' | 'uuid';
  length: number;
  prefix: string;
  suffix: string;
};

/** A value of an earlier step. */
export type Reference = {
  $hole: 'reference';
  step: number;
  /** The step's inputs, its response's body, or the path segments of its Location header counted from the end. */
  from: 'request' | 'response' | 'location';
  pointer: string;
  /** Converts the value, for an input whose type differs from its source's. */
  as?: 'string' | 'number';
};

export function isHole(value: Json | undefined): value is Hole {
  return isObject(value) && (value.$hole === 'fresh' || value.$hole === 'reference');
}
