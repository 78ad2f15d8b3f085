import type { Bound } from '../schema.ts';
import type { Check } from './node.ts';
import type { Part } from './read-part.ts';
import { allChecks, NONE, rule } from './violations.ts';

type Numeric = number | bigint;

const INTEGER_RANGES = new Map<string, readonly [Numeric, Numeric]>([
  ['int32', [-(2 ** 31), 2 ** 31 - 1]],
  ['int64', [-(2 ** 63), 2n ** 63n - 1n]],
]);

/** Bounds, steps and integer ranges, exact for bigint. `format` is that of the whole schema. */
export function numberCheck({ where, limits, typing }: Part, format: string | undefined): Check | undefined {
  const { minimum, maximum, multipleOf } = limits;
  const check = allChecks<Numeric>([
    minimum && boundCheck('minimum', minimum, where, format),
    maximum && boundCheck('maximum', maximum, where, format),
    multipleOf === undefined
      ? undefined
      : rule('multipleOf', where, `must be a multiple of ${multipleOf}`, (value) => isMultiple(value, multipleOf)),
    rangeCheck(typing.format ?? '', where),
  ]);
  return (
    check &&
    ((value, validation) => (typeof value === 'number' || typeof value === 'bigint' ? check(value, validation) : NONE))
  );
}

function boundCheck(
  side: 'minimum' | 'maximum',
  bound: Bound,
  where: string,
  format: string | undefined,
): Check<Numeric> {
  const { value: limit, exclusive } = bound;
  const isLower = side === 'minimum';
  const message = `must be ${isLower ? '>' : '<'}${exclusive ? '' : '='} ${limit}`;
  if (exclusive) {
    const keyword = isLower ? 'exclusiveMinimum' : 'exclusiveMaximum';
    return rule(keyword, where, message, (value) => (isLower ? value > limit : value < limit));
  }
  // A server that keeps a bound in 32 bits gives it back slightly off.
  const rounded = format === 'float' ? Math.fround(Number(limit)) : undefined;
  return rule(
    side,
    where,
    message,
    (value) => (isLower ? value >= limit : value <= limit) || Math.fround(Number(value)) === rounded,
  );
}

function rangeCheck(format: string, where: string): Check<Numeric> | undefined {
  const range = INTEGER_RANGES.get(format);
  if (!range) return undefined;
  const [least, most] = range;
  // Comparing with a bigint is slow, and needless for a small number.
  const fits = (value: Numeric): boolean => (value >= 0 && value < 2 ** 31 - 1) || (value >= least && value <= most);
  return rule('format', where, `must match format "${format}"`, fits);
}

function isMultiple(value: Numeric, step: number): boolean {
  if (Number.isInteger(step) && (typeof value === 'bigint' || Number.isInteger(value))) {
    return BigInt(value) % BigInt(step) === 0n;
  }
  // Decimals are not exact in binary: 0.3 / 0.1 is 2.9999999999999996.
  const quotient = Number(value) / step;
  const error = Math.abs(quotient - Math.round(quotient));
  return !(error > Math.max(1e-9, Math.abs(quotient) * 4 * Number.EPSILON));
}
