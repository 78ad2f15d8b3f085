import type { Schema } from '../api/schema.ts';
import { dateGenerator } from '../values/date-pattern.ts';
import { matchGenerator } from '../values/pattern.ts';
import type { Random } from '../values/random.ts';
import { realisticSources } from '../values/realistic.ts';
import { drawing, type Source } from './sources.ts';

const LIST_OPENER =
  /(?:one of|any of|among|(?:allowed|valid|accepted|supported|possible|permitted|available|expected)(?: \w+){0,4}?(?: are| is|:|(?= ?[[({'"`]))|(?:(?:must|should|can only) be(?: either| in)?|expected)(?! (?:one|any) of)|use|choose from)(?: the following(?: \w+)?)?:?\s*(.+)/is;
const DATE_PATTERN =
  /(?:(?:yyyy|YYYY|MM|mm|dd|DD|HH|hh|ss|SSS|%[a-zA-Z]|2006|0[1-5]|15)(?:'?T'?|[-/.: ])?){2,}(?:'?Z'?|XXX|Z07:00)?/g;
const REGEX = /(?:match(?:es)?|pattern|regexp?|expression)[^"'`/^]{0,30}(?:"(.+)"|'(.+)'|`(.+)`|\/(.+)\/|(\^\S+))/i;
const FORMAT =
  /\b(e-?mail|uuid|url|uri|date-?time|date|base64|hex|colou?r|phone|ip|json|timestamp|currency|country|future|past)\b/gi;
const NUMBER = String.raw`(-?\d+(?:\.\d+)?)`;
const RANGE = new RegExp(
  String.raw`(?:between|from|range|within|in)\D{0,8}?${NUMBER} ?(?:and|to|-|,|\.\.) ?${NUMBER}|${NUMBER}(?: to |\.\.|-)${NUMBER}`,
  'i',
);
const AT_MOST = new RegExp(
  String.raw`(?:at most|max\w*|(?:no|not(?: be)?) (?:more|greater|longer|larger|above|exceed)|cannot exceed|up to|(?<!no |not |not be )(?:less|fewer|shorter|below)|<=?)\D{0,25}?${NUMBER}`,
  'i',
);
const AT_LEAST = new RegExp(
  String.raw`(?:at least|min\w*|(?:no|not(?: be)?) (?:less|fewer|shorter|below)|(?<!no |not |not be )(?:more|greater|longer|above)|>=?)\D{0,25}?${NUMBER}`,
  'i',
);
const EXACTLY = new RegExp(String.raw`${NUMBER} (?:char|digit|letter)`, 'i');
const STEP = new RegExp(String.raw`(?:multiple of|divisible by|steps? of) ${NUMBER}`, 'i');
const FILLER = /^(or|and|a|an|the|of|in|be|is|not|null|but|got|was|value|values|valid|empty|blank)$/i;

/** Sources for the values that the text of a refusal asks for, in whatever words or framework. */
export function hintedSources(message: string, schema: Schema): Source[] {
  const isText = schema.types.length === 0 || schema.types.includes('string');
  const hints = [listed(message, isText), bounded(message, schema, isText), ...(isText ? shaped(message, schema) : [])];
  return hints.filter((hint) => hint !== undefined);
}

function listed(message: string, isText: boolean): Source | undefined {
  const tail =
    /\[([^[\]]*[,| ][^[\]]*)\][^[]*$/.exec(message)?.[1] ??
    LIST_OPENER.exec(message)?.[1] ??
    /\w+(?:\|\w+)+/.exec(message)?.[0] ??
    '';
  const quotedWords = [...tail.matchAll(/["'`]([^"'`,]{1,40})["'`]/g)].map((match) => match[1] as string);
  const pieces = tail.split(/[,|]| or | and /).map((piece) => piece.replace(/^[\s[({]+|[\s\])}.]+$/g, ''));
  // Without quotes or separators, the words after "must be" are prose.
  const bareWords = pieces.length > 1 ? pieces.map((piece) => piece.split(/[\s)\]]/)[0] as string) : [];
  const words = (quotedWords.length > 0 ? quotedWords : bareWords).filter((word) => word !== '' && !FILLER.test(word));
  const values: (string | number)[] = isText ? words : words.map(Number).filter(Number.isFinite);
  return values.length > 0 ? drawing(`one of ${values.join()}`, 1, (random) => random.pick(values)) : undefined;
}

function bounded(message: string, schema: Schema, isText: boolean): Source | undefined {
  const range = RANGE.exec(message)?.slice(1).filter(Boolean);
  const exact = isText ? EXACTLY.exec(message)?.[1] : undefined;
  const step = isText ? undefined : STEP.exec(message)?.[1];
  let least = range?.[0] ?? AT_LEAST.exec(message)?.[1] ?? (/positive/i.test(message) ? '1' : undefined);
  let most = range?.[1] ?? AT_MOST.exec(message)?.[1];
  if (least === undefined && most === undefined) least = most = exact;
  if (step !== undefined) return drawing(`multiple of ${step}`, 1, (random) => Number(step) * random.integer(1, 10));
  if (least === undefined && most === undefined) return undefined;
  const low = Number(least ?? Math.min(1, Number(most) - 1));
  const high = Number(most ?? low + Math.max(10, Math.abs(low) / 2));
  if (low > high || (isText && low > 10_000)) return undefined;
  return drawing(`from ${low} to ${high}`, 1, (random) => {
    const isWhole = isText || schema.types.includes('integer') || high - low >= 2;
    if (!isWhole) return low + (high - low) * random.fraction();
    const number = random.integer(Math.ceil(low), Math.floor(isText ? Math.min(high, low + 20) : high));
    return isText ? textOf(number, /digit|numeric/i.test(message), random) : number;
  });
}

function textOf(length: number, ofDigits: boolean, random: Random): string {
  return Array.from({ length }, () => random.pick(ofDigits ? '123456789' : 'abcdefghijklmnopqrstuvwxyz')).join('');
}

function shaped(message: string, schema: Schema): (Source | undefined)[] {
  const dates = (message.match(DATE_PATTERN) ?? [])
    .filter((pattern) => /yyyy|%|2006|HH/i.test(pattern))
    .map((pattern) => {
      const generate = dateGenerator(pattern.trim().replace(/[.:]$/, ''));
      return generate && drawing(pattern, 1, generate);
    });
  const formats = [...new Set(message.replace(/iso.?8601|rfc.?3339/gi, 'date date-time').match(FORMAT))].flatMap(
    (format) =>
      realisticSources(schema, /future|past/i.test(format) ? 'date' : format)
        .slice(0, 4)
        .map(({ label, generate }) => drawing(label, 0.7, generate)),
  );
  const example = /(?:e\.g\.|for example|such as|like)[,:]? ["'`]?([^\s"'`)]+)/i.exec(message)?.[1];
  return [
    ...dates,
    matching(message),
    ...formats,
    example === undefined ? undefined : drawing(`like ${example}`, 0.8, () => example),
  ];
}

function matching(message: string): Source | undefined {
  const source = REGEX.exec(message)?.slice(1).find(Boolean);
  if (source === undefined || !/[[\\^|+*]/.test(source)) return undefined;
  try {
    return drawing(`matching ${source}`, 1, matchGenerator(new RegExp(`^(?:${source})$`)));
  } catch {
    // The API's dialect is not JavaScript's.
    return undefined;
  }
}
