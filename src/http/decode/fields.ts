import type { FileValue } from '../../values/file.ts';
import type { Notes } from './notes.ts';
import type { Decode } from './read-text.ts';

export type Sent = string | FileValue;

/** The values sent under each name, in order and still encoded. */
export type Fields = Map<string, Sent[]>;

export function addField(fields: Fields, name: string, value: Sent): void {
  const values = fields.get(name);
  if (values === undefined) fields.set(name, [value]);
  else values.push(value);
}

export function splitFields(
  text: string,
  separator: string | RegExp,
  decode: Decode,
  at: string,
  notes: Notes,
): Fields {
  const fields: Fields = new Map();
  for (const pair of text.split(separator)) {
    if (pair === '') continue;
    const equals = pair.includes('=') ? pair.indexOf('=') : pair.length;
    addField(fields, decode(pair.slice(0, equals), at, notes), pair.slice(equals + 1));
  }
  return fields;
}
