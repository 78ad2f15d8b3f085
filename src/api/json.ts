import { isInteger, isSafeNumber, parse, stringify } from 'lossless-json';

/** JSON in which an integer past 2^53 is a bigint, so that int64 ids survive. */
export type Json = Scalar | Json[] | JsonObject;
export type Scalar = null | boolean | number | bigint | string;
export interface JsonObject {
  [key: string]: Json;
}

const MAY_HOLD_INT64 = /[\s,:[-]\d{16}|^\d{16}/;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseNumber(text: string): number | bigint {
  return isInteger(text) && !isSafeNumber(text) ? BigInt(text) : Number(text);
}

export function parseJson(text: string): Json {
  // The lossless parser is several times slower, so it reads only text that needs it.
  if (!MAY_HOLD_INT64.test(text)) return JSON.parse(text) as Json;
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue }) as Json;
}

export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent);
  } catch {
    // The native printer throws on a bigint.
    return stringify(value, null, indent) ?? 'null';
  }
}

/** Sets an own property, even one named `__proto__`. */
export function setProperty<T>(target: Record<string, T>, key: string, value: T): void {
  if (key === '__proto__') {
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    target[key] = value;
  }
}
