import { isObject, type Json } from '../../api/json.ts';
import type { Schema, Violation } from '../../api/schema.ts';
import { isFile } from '../../values/file.ts';
import { itemSchema, shapeOf } from '../schema-shape.ts';
import { isWithin, lenientViolations } from './lenient-reading.ts';

/** Undefined for a valid value. Otherwise the violations that a strict and a forgiving server would both see. */
export function certainViolations(sent: Json, schema: Schema, isJson: boolean): readonly Violation[] | undefined {
  const value = isJson ? sent : withFilesAsText(sent, 2);
  const strict = schema.validate(value, 'request');
  if (strict.length === 0) return holdsReadOnly(value, schema) ? [] : undefined;
  return lenientViolations(value, schema, isJson).flatMap((lenient) => {
    const same = strict.find(({ at, keyword }) => at === lenient.at && keyword === lenient.keyword);
    // A value of the wrong type can break another rule once it is converted, as "500" does a maximum of 100.
    return same ?? (strict.some(({ at, keyword }) => keyword === 'type' && isWithin(lenient.at, at)) ? lenient : []);
  });
}

/** A schema calls a file a string. A file is a whole body, a field, or an item of one. */
function withFilesAsText(value: Json, depth: number): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (isFile(value)) return Buffer.from(value.base64, 'base64').toString('latin1');
  if (depth === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withFilesAsText(item, depth - 1));
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withFilesAsText(child, depth - 1)]));
}

function holdsReadOnly(value: Json | undefined, schema: Schema | undefined): boolean {
  if (schema === undefined || typeof value !== 'object') return false;
  if (Array.isArray(value)) return value.some((item, index) => holdsReadOnly(item, itemSchema(schema, index)));
  if (!isObject(value)) return false;
  const { properties } = shapeOf(schema);
  return Object.keys(value).some((name) => {
    const property = properties.get(name);
    return property?.readOnly || holdsReadOnly(value[name], property);
  });
}
