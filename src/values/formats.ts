import { fullFormats } from 'ajv-formats/dist/formats.js';
import { nounsOf } from '../api/words.ts';
import { dateIn, RECENT } from './date-pattern.ts';
import type { Random } from './random.ts';
import { ALPHABETS, base64, characters, digits, hex, word } from './text.ts';

type Draw = (random: Random) => string;

const isoText: Draw = (random) => dateIn(RECENT, random).toISOString();

/** A generator for each string format, all with reserved names and documentation addresses. */
export const FORMATS = {
  date: (random) => isoText(random).slice(0, 10),
  'date-time': (random) => `${isoText(random).slice(0, 19)}Z`,
  'date-time-local': (random) => isoText(random).slice(0, 19),
  time: (random) => `${isoText(random).slice(11, 19)}Z`,
  'time-local': (random) => isoText(random).slice(11, 19),
  'http-date': (random) => dateIn(RECENT, random).toUTCString(),
  duration: (random) => `PT${random.integer(1, 59)}${random.pick(['S', 'M', 'H'])}`,
  email: (random) => `${word(random)}${digits(random, 3)}@example.com`,
  hostname: (random) => `${word(random)}.example.com`,
  ipv4: (random) => `${random.pick(['192.0.2', '198.51.100', '203.0.113'])}.${random.integer(1, 254)}`,
  ipv6: (random) => `2001:db8::${random.integer(1, 0xffff).toString(16)}`,
  uri: (random) => `https://example.com/${word(random)}`,
  'uri-template': (random) => `https://example.com/${word(random)}/{id}`,
  uuid: (random) => `${hex(random, 8)}-${hex(random, 4)}-4${hex(random, 3)}-a${hex(random, 3)}-${hex(random, 12)}`,
  'json-pointer': (random) => `/${word(random)}`,
  'json-pointer-uri-fragment': (random) => `#/${word(random)}`,
  'relative-json-pointer': (random) => `0/${word(random)}`,
  regex: (random) => `^${word(random)}.*$`,
  byte: (random) => base64(word(random)),
  password: (random) => `${characters(random, ALPHABETS.upper, 2)}x${hex(random, 6)}q!${digits(random, 3)}`,
  phone: (random) => `+120255501${digits(random, 2)}`,
  int32: (random) => String(random.integer(1, 100)),
  decimal: (random) => `${random.integer(1, 99)}.${digits(random, 2)}`,
} satisfies Record<string, Draw>;

export type Format = keyof typeof FORMATS;

const OTHER_SPELLINGS: Partial<Record<Format, string>> = {
  date: 'full-date local-date',
  'date-time': 'datetime iso-date-time timestamp instant',
  'date-time-local': 'local-date-time',
  time: 'iso-time',
  'time-local': 'partial-time local-time',
  'http-date': 'date-time-rfc1123',
  email: 'idn-email',
  hostname: 'idn-hostname host domain',
  ipv4: 'ip',
  uri: 'url iri uri-reference iri-reference uriref',
  uuid: 'guid uuid4',
  byte: 'base64',
  int32: 'int64 uint32 uint64 integer',
  decimal: 'double float number',
};

const IMPLYING_NOUNS: Partial<Record<Format, string>> = {
  email: 'email mail',
  uri: 'url uri href link website homepage webhook callback endpoint',
  hostname: 'host hostname domain fqdn server',
  ipv4: 'ip ipv4',
  ipv6: 'ipv6',
  uuid: 'uuid guid',
  phone: 'phone telephone mobile fax msisdn',
  password: 'password passwd pwd passphrase',
};

function byWord(table: Partial<Record<Format, string>>): Map<string, Format> {
  return new Map(
    Object.entries(table).flatMap(([format, all]) => all.split(' ').map((key) => [key, format as Format])),
  );
}

const SPELLED = byWord(OTHER_SPELLINGS);
const IMPLIED = byWord(IMPLYING_NOUNS);

/** The format that a schema's `format` means, or else the one that the input's name implies. */
export function formatOf(declared: string | undefined, name = ''): Format | undefined {
  const spelling = declared?.toLowerCase() ?? '';
  if (Object.hasOwn(FORMATS, spelling)) return spelling as Format;
  const head = nounsOf(name).findLast((noun) => !/^(address|addr|number|name)$/.test(noun));
  return SPELLED.get(spelling) ?? IMPLIED.get(head ?? '');
}

/** True also when the format is one that no validator knows. */
export function fitsFormat(format: string | undefined, text: string): boolean {
  if (format === undefined || !Object.hasOwn(fullFormats, format)) return true;
  const definition = fullFormats[format as keyof typeof fullFormats];
  const isWrapped = typeof definition === 'object' && 'validate' in definition;
  if (isWrapped && definition.type === 'number') return true;
  const test = isWrapped ? definition.validate : definition;
  if (test instanceof RegExp) return text.search(test) >= 0;
  return typeof test !== 'function' || (test as (text: string) => boolean)(text);
}
