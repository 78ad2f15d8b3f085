import type { Json } from '../../api/json.ts';
import type { Random } from '../random.ts';

export type Draw = (random: Random) => Json;

/**
 * Kinds of input. A key lists the names that such an input goes by, each with its words run together; its value has
 * a labelled generator for each way of spelling the input, likeliest first.
 */
export type Topics = Readonly<Record<string, Readonly<Record<string, Draw>>>>;

export function between(lowest: number, highest: number): (random: Random) => number {
  return (random) => random.integer(lowest, highest);
}

/** Draws numbers with so many places after the point. */
export function decimalBetween(lowest: number, highest: number, places: number): (random: Random) => number {
  return (random) => random.integer(lowest * 10 ** places, highest * 10 ** places) / 10 ** places;
}
