import type { Schema } from '../api/schema.ts';
import { attempt } from './attempt.ts';
import { allowsType, fits, fitsWithFormat } from './fits.ts';
import { formatOf } from './formats.ts';
import { FreshValues } from './fresh-values.ts';
import type { Fresh } from './hole.ts';
import { perInput } from './per-schema.ts';
import { Random } from './random.ts';
import { namesRealHost } from './reserved-hosts.ts';
import { ALPHABETS } from './text.ts';
import { FRAMES, matchesOf } from './valid-string.ts';

export { FreshValues };

type Alphabet = keyof typeof ALPHABETS;

const USUAL_LENGTH = 10;
/** Fewer different values than this would soon repeat. */
const MIN_ROOM = 9000;
const MAX_LENGTH = 256;
const DIGIT_COUNTS = [9, 8, 7, 6, 5, 4, 10, 11, 12, 13, 14, 15];
const UUID: Fresh = { $hole: 'fresh', alphabet: 'uuid', length: 36, prefix: '', suffix: '' };

/** The form of a unique value that always fits the schema; undefined when it leaves too little room. */
export const freshFor = perInput((schema: Schema, name: string): Fresh | undefined => {
  const { variants } = schema;
  if (variants.length > 0) return attempt(variants.length, (index) => freshFor(variants[index] ?? schema, name));
  if (schema.enum || schema.format === 'binary' || (schema.minLength ?? 0) > MAX_LENGTH) return undefined;
  if (allowsType(schema, 'string')) return freshText(schema, name);
  if (schema.multipleOf && !Number.isInteger(1 / schema.multipleOf)) return undefined;
  const length = DIGIT_COUNTS.find((count) => fits(schema, 10 ** (count - 1)) && fits(schema, 10 ** count - 1));
  return length === undefined ? undefined : form('integer', length);
});

function form(alphabet: Fresh['alphabet'], length: number, prefix = '', suffix = ''): Fresh {
  return { $hole: 'fresh', alphabet, length, prefix, suffix };
}

function freshText(schema: Schema, name: string): Fresh | undefined {
  const { minLength = 0, maxLength = Infinity } = schema;
  const format = formatOf(schema.format, name);
  const accepts = (text: string): boolean => fitsWithFormat(schema, text) && !namesRealHost(text, format);
  const holds = (fresh: Fresh): boolean => samplesOf(fresh).every(accepts);

  if (format === 'uuid' && holds(UUID)) return UUID;
  if (format === 'int32') return [form('digits', 8, '1')].find(holds);
  const frames = format ? FRAMES[format] : ([['', '']] as const);
  // Dates, addresses and phone numbers have no part that may be anything.
  if (!frames && format !== 'uuid') return undefined;
  const framed = (frames ?? []).map(([prefix, suffix]) => {
    const frame = prefix.length + suffix.length;
    const wanted = Math.max(format === 'byte' ? 12 : USUAL_LENGTH, minLength - frame);
    return form('lower', Math.min(wanted, maxLength - frame), prefix, suffix);
  });
  const usable = (fresh: Fresh): boolean => roomOf(fresh) >= MIN_ROOM && holds(fresh);
  return framed.find(usable) ?? runsInMatches(schema, accepts).find(usable);
}

/** The runs in some matches of the pattern in which a character may be either end of an alphabet, roomiest first. */
function runsInMatches(schema: Schema, accepts: (text: string) => boolean): Fresh[] {
  const random = new Random(0);
  const matches = Array.from({ length: 8 }, () => matchesOf(schema)(random) ?? '');
  const longest = matches.sort((one, other) => other.length - one.length).filter(({ length }) => length <= MAX_LENGTH);
  const runs = longest.slice(0, 2).flatMap((text) =>
    (Object.keys(ALPHABETS) as Alphabet[]).flatMap((alphabet) => {
      const ends = [ALPHABETS[alphabet].charAt(0), ALPHABETS[alphabet].slice(-1)];
      const isFree = (at: number): boolean =>
        ends.every((character) => accepts(text.slice(0, at) + character + text.slice(at + 1)));
      const marks = Array.from({ length: text.length }, (_, at) => (isFree(at) ? '+' : '-')).join('');
      return [...marks.matchAll(/\++/g)].map(({ index, 0: { length } }) =>
        form(alphabet, length, text.slice(0, index), text.slice(index + length)),
      );
    }),
  );
  return runs.sort((one, other) => roomOf(other) - roomOf(one));
}

function roomOf({ alphabet, length }: Fresh): number {
  return ALPHABETS[alphabet as Alphabet].length ** length;
}

/** Values of the form: some as they will be drawn, and one of each character alone. */
function samplesOf(fresh: Fresh): string[] {
  const values = new FreshValues(0);
  const drawn = Array.from({ length: 4 }, () => String(values.next(fresh)));
  const alphabet = fresh.alphabet === 'uuid' ? '' : ALPHABETS[fresh.alphabet as Alphabet];
  return [...drawn, ...alphabet.split('').map((one) => fresh.prefix + one.repeat(fresh.length) + fresh.suffix)];
}
