import { isDeepStrictEqual } from 'node:util';
import { matchesInTime } from '../api/json-schema/matches-in-time.ts';
import type { Json } from '../api/json.ts';
import type { Bound, JsonType, Schema } from '../api/schema.ts';
import { fitsFormat } from './formats.ts';
import { perSchema } from './per-schema.ts';
import { lengthOf } from './text.ts';

export const INTEGER_RANGES: ReadonlyMap<string | undefined, readonly [bigint, bigint]> = new Map([
  ['int32', [-(2n ** 31n), 2n ** 31n - 1n]],
  ['int64', [-(2n ** 63n), 2n ** 63n - 1n]],
]);

/** A cheap test of a scalar against type, enum, bounds, lengths and pattern. It looks into no array or object. */
export function fits(schema: Schema, value: Json): boolean {
  if (schema.impossible) return false;
  if (schema.variants.length > 0) return schema.variants.some((variant) => fits(variant, value));
  if (!allowsType(schema, typeOf(value))) return false;
  if (schema.enum && !isAmong(schema.enum, value)) return false;
  if (typeof value === 'string') return fitsText(schema, value);
  return (typeof value !== 'number' && typeof value !== 'bigint') || fitsNumber(schema, value);
}

/** As `fits`, and text must have the schema's format too. */
export function fitsWithFormat(schema: Schema, value: Json): boolean {
  return fits(schema, value) && (typeof value !== 'string' || fitsFormat(schema.format, value));
}

export function typeOf(value: Json): JsonType {
  if (value === null) return 'null';
  if (typeof value === 'bigint' || Number.isInteger(value)) return 'integer';
  return Array.isArray(value) ? 'array' : (typeof value as JsonType);
}

export function allowsType({ types }: Schema, type: JsonType): boolean {
  return types.length === 0 || types.includes(type) || (type === 'integer' && types.includes('number'));
}

function isAmong(members: readonly Json[], value: Json): boolean {
  return members.includes(value) || (typeof value === 'object' && members.some((one) => isDeepStrictEqual(one, value)));
}

const matcherOf = perSchema(({ pattern }) => (pattern ? matchesInTime(pattern) : () => true));

function fitsText(schema: Schema, text: string): boolean {
  const { minLength = 0, maxLength = Infinity } = schema;
  const length = minLength > 0 || text.length > maxLength ? lengthOf(text) : text.length;
  return length >= minLength && length <= maxLength && matcherOf(schema)(text);
}

function fitsNumber({ minimum, maximum, multipleOf, format }: Schema, value: number | bigint): boolean {
  if (minimum && !isOrdered(minimum.value, value, minimum)) return false;
  if (maximum && !isOrdered(value, maximum.value, maximum)) return false;
  const range = INTEGER_RANGES.get(format);
  if (range && (value < range[0] || value > range[1] || typeOf(value) !== 'integer')) return false;
  if (!multipleOf) return true;
  if (typeof value === 'bigint' && Number.isInteger(multipleOf)) return value % BigInt(multipleOf) === 0n;
  const quotient = Number(value) / multipleOf;
  return Math.abs(quotient - Math.round(quotient)) < 1e-9;
}

function isOrdered(low: number | bigint, high: number | bigint, { exclusive }: Bound): boolean {
  return exclusive ? low < high : low <= high;
}
