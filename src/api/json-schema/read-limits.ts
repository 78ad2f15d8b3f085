import { type JsonObject, parseNumber } from '../json.ts';
import type { Bound, Schema } from '../schema.ts';
import { isTrue } from './place.ts';
import { translatePattern } from './translate-pattern.ts';

export const LOWER_COUNTS = ['minLength', 'minItems', 'minProperties'] as const;
export const UPPER_COUNTS = ['maxLength', 'maxItems', 'maxProperties'] as const;

type Count = (typeof LOWER_COUNTS | typeof UPPER_COUNTS)[number];

export interface Limits extends Pick<Schema, Count | 'minimum' | 'maximum' | 'multipleOf' | 'pattern' | 'uniqueItems'> {
  readonly minContains?: number;
  readonly maxContains?: number;
}

type Complain = (message: string) => void;

export function readLimits(fields: JsonObject, complain: Complain): Limits {
  const number = (keyword: string): number | bigint | undefined => {
    const value = fields[keyword];
    if (value === undefined || value === null) return undefined;
    if (typeof value === 'number' || typeof value === 'bigint') return value;
    const isQuoted = typeof value === 'string' && /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(value);
    complain(`${keyword} is not a number, and is ${isQuoted ? 'read as one' : 'ignored'}.`);
    return isQuoted ? parseNumber(value) : undefined;
  };
  const atLeast = (least: number, keyword: string): number | undefined => {
    const value = number(keyword);
    if (value === undefined) return undefined;
    if (value >= least) return Number(value);
    complain(`${keyword} cannot be ${value}, and is ignored.`);
    return undefined;
  };
  const bounds = (keyword: string, exclusiveKeyword: string): (Bound | undefined)[] => {
    const flag = fields[exclusiveKeyword];
    const open = typeof flag === 'boolean' ? undefined : number(exclusiveKeyword);
    return [boundAt(number(keyword), flag === true), boundAt(open, true)];
  };
  return {
    minimum: tightest(bounds('minimum', 'exclusiveMinimum'), 'lower'),
    maximum: tightest(bounds('maximum', 'exclusiveMaximum'), 'upper'),
    multipleOf: atLeast(Number.MIN_VALUE, 'multipleOf'),
    minLength: atLeast(0, 'minLength'),
    maxLength: atLeast(0, 'maxLength'),
    minItems: atLeast(0, 'minItems'),
    maxItems: atLeast(0, 'maxItems'),
    minContains: atLeast(0, 'minContains'),
    maxContains: atLeast(0, 'maxContains'),
    minProperties: atLeast(0, 'minProperties'),
    maxProperties: atLeast(0, 'maxProperties'),
    uniqueItems: isTrue(fields.uniqueItems),
    pattern: readPattern(fields, complain),
  };
}

function boundAt(value: number | bigint | undefined, exclusive: boolean): Bound | undefined {
  return value === undefined ? undefined : { value, exclusive };
}

export function tightest(bounds: readonly (Bound | undefined)[], side: 'lower' | 'upper'): Bound | undefined {
  return bounds.reduce((best, bound) => {
    if (!best || !bound) return best ?? bound;
    if (bound.value > best.value) return side === 'lower' ? bound : best;
    if (bound.value < best.value) return side === 'lower' ? best : bound;
    return bound.exclusive ? bound : best;
  }, undefined);
}

function readPattern({ pattern }: JsonObject, complain: Complain): RegExp | undefined {
  if (pattern === undefined || pattern === null || pattern === '') return undefined;
  const translated = typeof pattern === 'string' ? translatePattern(pattern) : undefined;
  if (!translated) complain('The pattern is not a regular expression that JavaScript can run, and is ignored.');
  return translated;
}
