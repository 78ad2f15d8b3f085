import type { Json } from '../../api/json.ts';
import type { FieldEncoding } from '../../api/operation.ts';
import { EXPLODED_FORM, fieldStyling, MAX_BRACKETS, type Styling } from '../layout.ts';
import { isRecord, isStructured } from './write-text.ts';

/** One `name=value` of a query, form or cookie, or one part of a multipart body. Its items share the value. */
export type Field = readonly [name: string, items: readonly Json[]];

/** The items of a value that is not exploded: an object's names and values alternate. */
export function itemsOf(value: Json): readonly Json[] {
  if (Array.isArray(value)) return value;
  return isRecord(value) ? Object.entries(value).flat(1) : [value];
}

export function fieldsOf(name: string, value: Json, { style, explode, mediaType }: Styling): Field[] {
  if (mediaType !== undefined || !isStructured(value)) return [[name, [value]]];
  if (style === 'deepObject') return bracketedFields(name, value, 0);
  if (!explode) return [[name, itemsOf(value)]];
  if (Array.isArray(value)) return value.map((item) => [name, [item]]);
  return Object.entries(value as object).map(([key, item]) => [key, [item]]);
}

function bracketedFields(name: string, value: Json, depth: number): Field[] {
  if (!isStructured(value) || depth === MAX_BRACKETS) return [[name, [value]]];
  return Object.entries(value as object).flatMap(([key, item]) => bracketedFields(`${name}[${key}]`, item, depth + 1));
}

export function formStyling(encoding: FieldEncoding | undefined, value: Json): Styling {
  const stated = fieldStyling(encoding);
  return stated ?? (isRecord(value) ? { ...EXPLODED_FORM, mediaType: 'application/json' } : EXPLODED_FORM);
}
