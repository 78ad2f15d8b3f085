import type { Random } from './random.ts';

type Field = (date: Date) => string;
type Years = readonly [first: number, last: number];

// Fixed, so that a seed gives the same values on any day.
export const PAST: Years = [1975, 2004];
export const RECENT: Years = [2021, 2025];
export const FUTURE: Years = [2033, 2037];

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const padded = (value: number): string => String(value).padStart(2, '0');
const iso =
  (start: number, end: number): Field =>
  (date) =>
    date.toISOString().slice(start, end);

/** Each field with its spellings in Java and moment, in strftime, and in Go. */
const FIELDS: readonly (readonly [letters: string, strftime: string, go: string, Field])[] = [
  ['yyyy YYYY uuuu', '%Y', '2006', (date) => String(date.getUTCFullYear())],
  ['yy YY uu', '%y', '06', (date) => padded(date.getUTCFullYear() % 100)],
  ['MMMM', '%B', 'January', (date) => MONTHS[date.getUTCMonth()] ?? ''],
  ['MMM', '%b', 'Jan', (date) => MONTHS[date.getUTCMonth()]?.slice(0, 3) ?? ''],
  // The minute always equals the month, so it does not matter that people mix up `mm` and `MM`.
  ['MM mm', '%m %M', '01 04', (date) => padded(date.getUTCMonth() + 1)],
  ['M m', '%-m', '1 4', (date) => String(date.getUTCMonth() + 1)],
  ['dd DD', '%d', '02', (date) => padded(date.getUTCDate())],
  ['d D', '%-d %e', '2 _2', (date) => String(date.getUTCDate())],
  ['EEEE dddd', '%A', 'Monday', (date) => DAYS[date.getUTCDay()] ?? ''],
  ['EEE E ddd', '%a', 'Mon', (date) => DAYS[date.getUTCDay()]?.slice(0, 3) ?? ''],
  ['HH hh kk', '%H %I', '15 03', (date) => padded(date.getUTCHours())],
  ['H h', '%-H %-I', '3', (date) => String(date.getUTCHours())],
  ['ss SS s', '%S', '05 5', (date) => padded(date.getUTCSeconds())],
  ['SSS sss fff', '%L', '000 999', () => '000'],
  ['SSSSSS ffffff', '%f', '000000 999999', () => '000000'],
  ['SSSSSSSSS', '%N', '000000000 999999999', () => '000000000'],
  ['a A tt', '%p', 'PM', () => 'AM'],
  ['X XX XXX TZD', '', 'Z07:00 Z0700', () => 'Z'],
  ['xxx ZZZZZ', '%:z', '-07:00', () => '+00:00'],
  ['xx ZZ ZZZ', '%z', '-0700', () => '+0000'],
  ['z zzz', '%Z', 'MST', () => 'UTC'],
  ['', '%F', '', iso(0, 10)],
  ['', '%T', '', iso(11, 19)],
];

const [LETTERS, STRFTIME, GO] = ([0, 1, 2] as const).map((column) => {
  const fields = new Map(FIELDS.flatMap((row) => row[column].split(' ').map((token) => [token, row[3]] as const)));
  fields.delete('');
  const longestFirst = [...fields.keys()].sort((one, other) => other.length - one.length);
  return { fields, token: new RegExp(`('[^']*'|\\[[^\\]]*\\]|${longestFirst.join('|')})`) };
});

/** Draws dates in a Java, moment, strftime or Go layout; undefined when the text is none of those. */
export function dateGenerator(pattern: string, years = RECENT): ((random: Random) => string) | undefined {
  const dialect = pattern.includes('%') ? STRFTIME : /2006|15:04|01.02.06/.test(pattern) ? GO : LETTERS;
  if (!dialect) return undefined;
  const pieces = pattern.split(dialect.token).filter((piece) => piece !== '');
  const literals = pieces.filter((piece) => !dialect.fields.has(piece));
  const hasField = pieces.some((piece) => dialect.fields.has(piece) && /^(%.|\d\d|([yYMdDH])\2)/.test(piece));
  if (!hasField || !literals.every((piece) => /^['[]|^([^A-Za-z%]|T|Z|GMT|UTC)+$/.test(piece))) return undefined;

  const writers = pieces.map((piece): Field => {
    // In Java's patterns, which quote their `T`, a bare `Z` is an offset; elsewhere people mean the letter.
    const isOffset = piece === 'Z' && pattern.includes("'T'");
    const literal = isOffset ? '+0000' : piece.replace(/^['[](.*)['\]]$/, '$1');
    return dialect.fields.get(piece) ?? (() => literal);
  });
  return (random) => {
    const date = dateIn(years, random);
    return writers.reduce((text, write) => text + write(date), '');
  };
}

/** A morning, whose hour reads the same on a clock of 12 hours and of 24. */
export function dateIn([first, last]: Years, random: Random): Date {
  const month = random.integer(0, 11);
  const [day, hour, second] = [random.integer(1, 28), random.integer(1, 11), random.integer(0, 59)];
  return new Date(Date.UTC(random.integer(first, last), month, day, hour, month + 1, second));
}
