import { type Json, parseJson, parseNumber } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import { allowsType, typeOf } from './fits.ts';

/** The value in the schema's type where the conversion is obvious, and else as it is. */
export function coerced(schema: Schema, value: Json): Json {
  if (value === null || allowsType(schema, typeOf(value))) return value;
  const readings = typeof value === 'object' ? [] : [typeof value === 'string' ? parsed(value) : String(value)];
  const unwrapped = Array.isArray(value) && value.length === 1 ? value : [];
  return [...readings, ...unwrapped, [value]].find((other) => allowsType(schema, typeOf(other))) ?? value;
}

function parsed(text: string): Json {
  if (/^-?(0|[1-9]\d{0,30})(\.\d+)?$/.test(text)) return parseNumber(text);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  if (!/^\s*[[{]/.test(text)) return text;
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}
