import { type Json, parseNumber, type Scalar } from '../../api/json.ts';
import type { Schema } from '../../api/schema.ts';
import { allowsType, typeOf } from '../../values/fits.ts';

const TRUE = /^(true|t|yes|y|on|1)$/i;
const FALSE = /^(false|f|no|n|off|0)$/i;

/** Text that not even a lax parser of the format would take. Other formats are seldom enforced alike. */
const HOPELESS: Readonly<Record<string, RegExp>> = {
  date: /^\D+$/,
  'date-time': /^\D+$/,
  time: /^\D+$/,
  email: /^[^@]*$/,
  ipv4: /[^\d.:/a-fx]/i,
  ipv6: /^[^:.]*$/,
  uuid: /^(?!(urn:uuid:)?\{?([\da-f]{32}|[\da-f]+(-[\da-f]+){3,})\}?$)/i,
};

/** What a forgiving server might take a scalar for: trimmed, of the schema's type, and in the enum's letter case. */
export function coercedScalar(value: Exclude<Scalar, null>, schema: Schema): Json {
  const text = String(value).trim();
  const member = schema.enum?.find((each) => typeof each !== 'object' && sameLetters(String(each), text));
  if (member !== undefined) return member;
  if (allowsType(schema, typeOf(value))) return typeof value === 'string' ? text : value;
  if (allowsType(schema, 'boolean') && (TRUE.test(text) || FALSE.test(text))) return TRUE.test(text);
  if (allowsType(schema, 'integer')) {
    if (typeof value === 'boolean') return Number(value);
    if (/^-?\d+$/.test(text)) return parseNumber(text);
    if (text !== '' && !Number.isNaN(Number(text))) return Number(text);
  }
  return allowsType(schema, 'string') ? text : value;
}

/** Whether servers differ so much on this text that no reading of it is certain. */
export function isUncertainText(text: string, schema: Schema): boolean {
  const { format = '', minLength = 0 } = schema;
  if (!allowsType(schema, 'string')) {
    // The first are read as no value at all, and the others are numbers to most parsers of floats.
    return /^\s*(null)?\s*$/i.test(text) || (allowsType(schema, 'number') && /^[+-]?(nan|inf(inity)?)$/i.test(text));
  }
  // Lengths are also counted in bytes or in UTF-16 units, and limits on a file apply to its decoded content.
  return format === 'binary' || (text.length <= 2 * minLength && isShortOnlyInCharacters(text, minLength));
}

export function breaksFormatForAll(value: Json | undefined, format = ''): boolean {
  return typeof value !== 'string' || (Object.hasOwn(HOPELESS, format) && HOPELESS[format]?.test(value) === true);
}

function isShortOnlyInCharacters(text: string, minLength: number): boolean {
  return Array.from(text).length < minLength && Buffer.byteLength(text) >= minLength;
}

function sameLetters(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
