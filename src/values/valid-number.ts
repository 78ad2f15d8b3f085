import { parseNumber } from '../api/json.ts';
import type { Schema } from '../api/schema.ts';
import { attempt } from './attempt.ts';
import { fits, INTEGER_RANGES } from './fits.ts';
import type { Random } from './random.ts';

type Generator = (random: Random) => number | bigint | undefined;

/** How far modest numbers spread, in whole numbers or in larger steps. */
const SPREAD = 100;

/** Draws small positive numbers, or else those of the range that are nearest to them. */
export function numberGenerator(schema: Schema, integer: boolean): Generator {
  const low = Number(schema.minimum?.value ?? -Infinity);
  const high = Number(schema.maximum?.value ?? Infinity);
  const step = stepOf(schema, integer || INTEGER_RANGES.has(schema.format));
  const fitting = (value: number | bigint): number | bigint | undefined => (fits(schema, value) ? value : undefined);
  const nearEdge = low > 0 ? schema.minimum : high < 0 ? schema.maximum : undefined;

  if (nearEdge && Math.abs(Number(nearEdge.value)) > 2 ** 52) {
    const stride = BigInt(Math.ceil(step)) * (low > 0 ? 1n : -1n);
    const start = (BigInt(nearEdge.value) / stride) * stride;
    const at = (steps: number): number | bigint | undefined =>
      fitting(parseNumber(`${start + BigInt(steps) * stride}`));
    return (random) => at(random.integer(0, SPREAD)) ?? attempt(3, at);
  }

  const width = SPREAD * Math.max(1, step / 10);
  const from = high > 1 ? Math.max(low, 1) : Math.max(low, high > 0 ? 0 : high - width);
  const [first, last] = [Math.ceil(from / step), Math.floor(Math.min(high, from + width - 1) / step)];
  const at = (steps: number): number => multiple(steps, step);
  const edges = [first, first + 1, first - 1, first - 2, last, last + 1].map(at);
  const fallback = [...edges, ...(integer ? [] : [(low + high) / 2])].find(
    (value) => Number.isFinite(value) && fits(schema, value),
  );
  return (random) =>
    attempt(8, () => {
      const value = at(random.integer(first, last));
      // Many validators divide in binary, and so refuse 0.07 as a multiple of 0.01.
      return schema.multipleOf && !Number.isInteger(value / schema.multipleOf) ? undefined : fitting(value);
    }) ?? fallback;
}

/** The distance between neighbouring values. Quarters are exact in binary, so they survive a 32-bit float. */
export function stepOf({ multipleOf }: Schema, integer: boolean): number {
  if (!multipleOf) return integer ? 1 : 0.25;
  if (!integer) return multipleOf;
  const wholeMultiple = (index: number): number | undefined => {
    const value = multiple(index + 1, multipleOf);
    return Number.isInteger(value) ? value : undefined;
  };
  return attempt(1000, wholeMultiple) ?? 1;
}

/** A product without the noise of binary fractions, and never minus zero. */
export function multiple(count: number, step: number): number {
  const product = count * step + 0;
  return Number.isInteger(product) ? product : Number(product.toPrecision(15));
}
