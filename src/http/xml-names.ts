import type { Schema } from '../api/schema.ts';

/** The name of the element or attribute for a value, with its prefix. Characters that XML forbids become `_`. */
export function xmlName(schema: Schema | undefined, fallback: string): string {
  const name = (schema?.xml?.name ?? fallback).replace(/[^\w.:\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\ud7ff-]/g, '_');
  const prefix = schema?.xml?.prefix === undefined ? '' : `${schema.xml.prefix}:`;
  return /^(?:[\d.:-]|$)/.test(name) ? `${prefix}_${name}` : prefix + name;
}

export function rootName(schema: Schema | undefined): string {
  return xmlName(schema, schema?.name ?? 'root');
}

/** The name of each item of a list. The list's own XML name counts only when it wraps them. */
export function itemName(list: Schema | undefined, fallback: string): string {
  return xmlName(list?.items, list?.xml?.wrapped ? (list.xml.name ?? fallback) : fallback);
}
