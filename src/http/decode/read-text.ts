import { type Json, parseNumber } from '../../api/json.ts';
import type { Schema } from '../../api/schema.ts';
import { shapeOf } from '../schema-shape.ts';
import { tryJson } from '../try-json.ts';
import type { Notes } from './notes.ts';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

/** The value that a text stands for under a schema. Text that spells none of its types plainly stays text. */
export function readText(text: string, schema: Schema | undefined, at: string, notes: Notes): Json {
  // Many servers take empty text for an absent value.
  if (text === '') notes.doubts.push(at);
  if (schema === undefined) return text;
  const { types } = shapeOf(schema);
  const allows = (type: 'string' | 'boolean' | 'number' | 'integer'): boolean => types.size === 0 || types.has(type);

  const structured = types.has('object') || types.has('array');
  let typed: Json | undefined;
  if (text === 'true' || text === 'false') {
    if (allows('boolean')) typed = text === 'true';
  } else if ((allows('number') || allows('integer')) && NUMBER.test(text)) {
    const number = parseNumber(text);
    // Only some servers read 1.0 or 1e3 as an integer.
    const plain = allows('number') || !Number.isInteger(number) || !/[.eE]/.test(text);
    if (plain && Number.isFinite(Number(number))) typed = number;
  } else if (structured && /^[{[]/.test(text)) {
    typed = tryJson(text);
  }
  if (typed === undefined) {
    // A server may build an object from text in a way of its own, or ignore the text.
    if (structured) notes.doubts.push(at);
    return text;
  }
  const fits = (value: Json): boolean => schema.validate(value, 'request').length === 0;
  return allows('string') && (fits(text) || !fits(typed)) ? text : typed;
}

export type Decode = (text: string, at: string, notes: Notes) => string;

export const asSent: Decode = (text) => text;

export const percentDecode: Decode = (text, at, notes) => {
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    notes.doubts.push(at);
    return text;
  }
};

export const formDecode: Decode = (text, at, notes) =>
  percentDecode(text.includes('+') ? text.replaceAll('+', ' ') : text, at, notes);
