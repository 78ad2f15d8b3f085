import type { Random } from './random.ts';

export const ALPHABETS = {
  lower: 'abcdefghijklmnopqrstuvwxyz',
  upper: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  digits: '0123456789',
  hex: '0123456789abcdef',
} as const;

/** No longer text is generated, whatever a schema asks for. */
export const MAX_TEXT_LENGTH = 100_000;

const WORDS = `amber anchor apple autumn basket birch breeze bridge candle canyon cedar cloud comet copper coral delta
  ember falcon forest garden glacier harbor hazel island jasper lantern lemon maple marble meadow nectar ocean olive
  orbit pebble pepper planet prairie quartz raven river saddle silver spruce summit timber tulip valley violet willow`;

/** Draws one of the choices, which white space separates. */
export function wordFrom(choices: string): (random: Random) => string {
  return oneOf(choices.split(/\s+/));
}

export function oneOf<T>(choices: readonly T[]): (random: Random) => T {
  return (random) => random.pick(choices) as T;
}

export const word = wordFrom(WORDS);

export function characters(random: Random, alphabet: string, length: number): string {
  let text = '';
  while (text.length < length) text += random.pick(alphabet);
  return text;
}

export function digits(random: Random, length: number): string {
  return characters(random, ALPHABETS.digits, length);
}

export function hex(random: Random, length: number): string {
  return characters(random, ALPHABETS.hex, length);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(random: Random): string {
  return `The ${word(random)} is near the ${word(random)}`;
}

export function base64(content: string | Buffer): string {
  return Buffer.from(content).toString('base64');
}

/** In code points, as JSON Schema counts. */
export function lengthOf(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}
