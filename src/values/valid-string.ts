import type { Schema } from '../api/schema.ts';
import { attempt } from './attempt.ts';
import { fitsWithFormat } from './fits.ts';
import { type Format, FORMATS, formatOf } from './formats.ts';
import { matchGenerator } from './pattern.ts';
import { perInput, perSchema } from './per-schema.ts';
import type { Random } from './random.ts';
import { namesRealHost } from './reserved-hosts.ts';
import { ALPHABETS, characters, MAX_TEXT_LENGTH, word } from './text.ts';

type Generator = (random: Random) => string | undefined;

/** The text around a run of letters that can have any length. */
export const FRAMES: Partial<Record<Format, readonly (readonly [prefix: string, suffix: string])[]>> = {
  email: [
    ['u', '@example.com'],
    ['', '@a.test'],
  ],
  uri: [
    ['https://example.com/', ''],
    ['http://', '.test'],
  ],
  hostname: [
    ['', '.example.com'],
    ['', '.test'],
  ],
  password: [['Zq7!', '']],
  byte: [['', '']],
  'json-pointer': [['/', '']],
};

export const matchesOf = perSchema(
  ({ pattern, minLength, maxLength }): Generator =>
    pattern ? matchGenerator(pattern, minLength, maxLength) : () => undefined,
);

/** Draws text of the input's format where that fits, and else a match of its pattern, or a word. */
export const stringGenerator = perInput((schema: Schema, name: string): Generator => {
  const { minLength = 0, maxLength = Infinity } = schema;
  if (minLength > Math.min(maxLength, MAX_TEXT_LENGTH)) return () => undefined;

  const format = formatOf(schema.format, name);
  const framed =
    ([prefix, suffix]: readonly [string, string]): Generator =>
    (random) => {
      const frame = prefix.length + suffix.length;
      const wanted = Math.min(maxLength, Math.max(minLength, frame + 4) + random.integer(3, 5));
      // Base64 comes in groups of four.
      const length = format === 'byte' ? wanted - (wanted % 4) : wanted;
      return prefix + characters(random, ALPHABETS.lower, Math.max(1, length - frame)) + suffix;
    };
  const plain: Generator = (random) => {
    const text = word(random);
    return (text + characters(random, ALPHABETS.lower, minLength - text.length)).slice(0, maxLength);
  };
  const formatted = format ? [FORMATS[format], ...(FRAMES[format] ?? []).map(framed)] : [];
  const matching: Generator = (random) => {
    const match = matchesOf(schema)(random);
    // Patterns for mail addresses seldom spell out a whole host.
    return format === 'email' ? match?.replace(/@.*/, '@example.com') : match;
  };
  const generators = [...formatted, schema.pattern ? matching : plain];

  return (random) =>
    attempt(generators.length * 12, (index) => {
      const text = generators[index % generators.length]?.(random);
      return text !== undefined && fitsWithFormat(schema, text) && !namesRealHost(text, format) ? text : undefined;
    });
});
