import { type Json, parseNumber } from '../api/json.ts';
import type { Bound, Schema } from '../api/schema.ts';
import { allowsType } from './fits.ts';
import { formatOf } from './formats.ts';
import { labelled, type OddValue } from './odd-value.ts';
import { matchGenerator } from './pattern.ts';
import { Random } from './random.ts';
import { MAX_TEXT_LENGTH } from './text.ts';
import { multiple, stepOf } from './valid-number.ts';
import { FRAMES } from './valid-string.ts';

const MAX_ITEMS = 2000;
/** The search for a longer match of a pattern is too slow. */
const MAX_MATCH_LENGTH = 1100;

/** The values on both sides of each bound on a number or on a length. */
export function boundaryValues(schema: Schema): OddValue[] {
  const { minimum, maximum, minLength, maxLength } = schema;
  const [below, lowest] = minimum ? around(schema, minimum, -1) : [];
  const [above, highest] = maximum ? around(schema, maximum, 1) : [];
  return labelled({
    minimum: [lowest],
    'below-minimum': [below],
    maximum: [highest],
    'above-maximum': [above],
    shortest: minLength ? [textOfLength(schema, minLength)] : [],
    'too-short': minLength ? [textOfLength(schema, minLength - 1)] : [],
    longest: maxLength === undefined ? [] : [textOfLength(schema, maxLength)],
    // Where bytes or UTF-16 units are counted in place of characters, this is too long.
    'longest-in-wide-characters': maxLength && maxLength <= MAX_TEXT_LENGTH / 4 ? ['𝒜'.repeat(maxLength)] : [],
    'too-long': maxLength === undefined ? [] : [textOfLength(schema, maxLength + 1)],
  });
}

/** Arrays on both sides of each bound on their size, made of the items given. */
export function boundaryArrays({ minItems, maxItems }: Schema, items: readonly Json[]): OddValue[] {
  const sized = (count: number): Json[] | undefined =>
    count > MAX_ITEMS ? undefined : Array.from({ length: count }, (_, index) => items[index % items.length] ?? null);
  return labelled({
    'fewest-items': minItems ? [sized(minItems)] : [],
    'too-few-items': minItems ? [sized(minItems - 1)] : [],
    'most-items': maxItems === undefined ? [] : [sized(maxItems)],
    'too-many-items': maxItems === undefined ? [] : [sized(maxItems + 1)],
  });
}

/** The nearest numbers outside and inside a bound. `outward` is the sign of the direction that leaves the range. */
function around(schema: Schema, { value, exclusive }: Bound, outward: 1 | -1): (number | bigint)[] {
  if (typeof value === 'number' && !Number.isFinite(value)) return [];
  if (Math.abs(Number(value)) > 2 ** 52) {
    const inside = BigInt(value) - BigInt(exclusive ? outward : 0);
    return [inside + BigInt(outward), inside].map((edge) => parseNumber(String(edge)));
  }
  const bound = Number(value);
  const integer = !allowsType(schema, 'number');
  if (!integer && !schema.multipleOf) {
    const nudge = outward * Math.max(0.001, Math.abs(bound) * 1e-12);
    return exclusive ? [bound, multiple(1, bound - nudge)] : [multiple(1, bound + nudge), bound];
  }
  const step = stepOf(schema, integer);
  const steps = multiple(outward, bound / step);
  const inside = exclusive ? Math.ceil(steps) - 1 : Math.floor(steps);
  return [inside + 1, inside].map((count) => multiple(count * outward, step));
}

/** Keeps to the pattern or format where it can, so that the length is all that is odd. */
function textOfLength({ pattern, format }: Schema, length: number): string | undefined {
  if (length > MAX_TEXT_LENGTH) return undefined;
  const match =
    pattern && length <= MAX_MATCH_LENGTH ? matchGenerator(pattern, length, length)(new Random(0)) : undefined;
  const known = formatOf(format);
  const [prefix, suffix] = (known && FRAMES[known]?.find((frame) => frame.join('').length < length)) ?? ['', ''];
  return match ?? prefix.padEnd(length - suffix.length, 'a') + suffix;
}
