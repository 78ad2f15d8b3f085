import { isObject, type Json } from '../json.ts';
import type { JsonType } from '../schema.ts';

/** The narrowest type of a value. */
export function typeOf(value: Json): JsonType {
  switch (typeof value) {
    case 'string':
      return 'string';
    case 'boolean':
      return 'boolean';
    case 'bigint':
      return 'integer';
    case 'number':
      return Number.isInteger(value) ? 'integer' : 'number';
    default:
      if (value === null) return 'null';
      return Array.isArray(value) ? 'array' : 'object';
  }
}

export function admits(types: readonly JsonType[], type: JsonType): boolean {
  return types.includes(type) || (type === 'integer' && types.includes('number'));
}

export function commonTypes(one: readonly JsonType[], other: readonly JsonType[]): JsonType[] {
  return [...new Set([...one, ...other])].filter((type) => admits(one, type) && admits(other, type));
}

/** The same text for values that JSON Schema holds equal, whatever the order of their keys. */
export function canonical(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`);
  return `{${members.sort().join()}}`;
}
