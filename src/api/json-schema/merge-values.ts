import type { Json } from '../json.ts';
import type { JsonType } from '../schema.ts';
import { admits, canonical, commonTypes, typeOf } from './json-type.ts';
import { type Limits, LOWER_COUNTS, tightest, UPPER_COUNTS } from './read-limits.ts';
import type { Part } from './read-part.ts';

/** The types that every part allows: undefined when none declares any, and empty when they contradict each other. */
export function mergeTypes(parts: readonly Part[]): readonly JsonType[] | undefined {
  const declared = parts.map(({ typing }) => typing.types).filter((types) => types !== undefined);
  return declared.length > 0 ? withNull(declared.reduce(commonTypes), parts) : undefined;
}

export function withNull(types: readonly JsonType[], parts: readonly Part[]): readonly JsonType[] {
  return isNullable(parts) && !types.includes('null') ? [...types, 'null'] : types;
}

export function isNullable(parts: readonly Part[]): boolean {
  return parts.some(({ typing }) => typing.nullable);
}

export function mergeEnums(parts: readonly Part[]): Json[] | undefined {
  const [first, ...others] = parts.map(({ typing }) => typing.enum).filter((members) => members !== undefined);
  if (!first) return undefined;
  const types = mergeTypes(parts);
  const allowed = others.map((members) => new Set(members.map(canonical)));
  return first.filter(
    (member) => (!types || admits(types, typeOf(member))) && allowed.every((set) => set.has(canonical(member))),
  );
}

export function mergeLimits(parts: readonly Part[]): Limits {
  return parts.map(({ limits }) => limits).reduce(bothLimits);
}

function bothLimits(one: Limits, other: Limits): Limits {
  const counts: Partial<Record<(typeof LOWER_COUNTS | typeof UPPER_COUNTS)[number], number>> = {};
  for (const count of LOWER_COUNTS) counts[count] = combine(one[count], other[count], Math.max);
  for (const count of UPPER_COUNTS) counts[count] = combine(one[count], other[count], Math.min);
  return {
    ...counts,
    minimum: tightest([one.minimum, other.minimum], 'lower'),
    maximum: tightest([one.maximum, other.maximum], 'upper'),
    multipleOf: combine(one.multipleOf, other.multipleOf, commonMultiple),
    pattern: one.pattern ?? other.pattern,
    uniqueItems: one.uniqueItems || other.uniqueItems,
  };
}

function combine(
  one: number | undefined,
  other: number | undefined,
  both: (one: number, other: number) => number,
): number | undefined {
  return one === undefined || other === undefined ? (one ?? other) : both(one, other);
}

function commonMultiple(one: number, other: number): number {
  // Euclid's algorithm, which for decimals ends at the rounding error and not at zero.
  let [divisor, rest] = [one, other];
  while (rest > Math.min(one, other) * 1e-9) [divisor, rest] = [rest, divisor % rest];
  return Number((Math.round(one / divisor) * other).toPrecision(15));
}
