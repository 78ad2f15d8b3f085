import type { Format } from './formats.ts';
import { labelled, type OddValue } from './odd-value.ts';

// These trip parsers and storage. None is a working attack, and none names a host that exists.

export const ODD_NUMBERS = labelled({
  zero: [0],
  negative: [-1, -1000],
  'small-integer-edge': [256, 32_768, 65_536],
  'int32-edge': [2 ** 31 - 1, -(2 ** 31)],
  'past-int32': [2 ** 31, -(2 ** 31) - 1, 2 ** 32],
  'past-double-precision': [2n ** 53n + 1n],
  'int64-edge': [2n ** 63n - 1n, -(2n ** 63n)],
  'past-int64': [2n ** 63n, -(2n ** 63n) - 1n, 10n ** 30n],
  fraction: [0.5, -0.5, 0.1 + 0.2],
  'huge-float': [3.5e38, Number.MAX_VALUE, -Number.MAX_VALUE],
  'tiny-float': [Number.MIN_VALUE],
  'not-a-number': ['NaN', 'Infinity'],
  empty: [''],
});

export const ODD_BOOLEANS = labelled({ 'boolean-like': [0, 2, 'yes', 'TRUE'], empty: [''] });

export const ODD_STRINGS = labelled({
  empty: [''],
  blank: [' ', '\t\n'],
  'one-character': ['a'],
  long: ['a'.repeat(300)],
  'very-long': ['a'.repeat(5000)],
  huge: ['a'.repeat(70_000)],
  nul: ['a\0b'],
  control: ['a\x01\x1f\x7fb'],
  'line-break': ['a\r\nb'],
  'non-ascii': ['Ünïçødé 漢字', 'İßǅ'],
  'non-bmp': ['😀𝒜'],
  'lone-surrogate': ['a\ud800'],
  'right-to-left': ['\u202eשלום مرحبا'],
  invisible: ['\ufeff\u200b'],
  quote: ["a'b", 'a"b', 'a`b'],
  percent: ['%', 'a%zz', 'a%00'],
  backslash: ['a\\', '\\u12'],
  braces: ['{', '{{a', '${a', '{0}'],
  markup: ['<a', '&a;]]>'],
  'regex-special': ['(', '[a', '*a', '+?'],
  'format-special': ['%s%d'],
  separator: ['a,b', ',', 'a;b', 'a:b', 'a=b&c', 'a?b#c', 'a b', '@'],
  dots: ['..', '.', 'a..b', '.a', 'a.'],
  slash: ['a/b', '/a', 'a/', 'a//b'],
  'leading-dash': ['-'],
  keyword: ['null', 'undefined', 'true', 'constructor'],
  'number-like': ['-1', '1e999', '9'.repeat(20)],
  'json-like': ['{}', '[]'],
});

const IMPOSSIBLE_DAYS = ['2023-02-30', '2023-13-01', '0000-00-00'];
const EXTREME_DAYS = ['0001-01-01', '1969-12-31', '2038-01-20', '9999-12-31', '+99999-01-01', '-0001-01-01'];
const atMidnight = (day: string): string => `${day}T00:00:00Z`;

export const MALFORMED: Partial<Record<Format, readonly OddValue[]>> = {
  date: labelled({
    'impossible-date': IMPOSSIBLE_DAYS,
    'extreme-date': [...EXTREME_DAYS, '2024-02-29'],
    'malformed-date': ['2023-1-1', '31/12/2023', '2023', atMidnight('2023-01-01')],
  }),
  'date-time': labelled({
    'impossible-date': [...IMPOSSIBLE_DAYS.map(atMidnight), '2023-01-01T25:61:61Z', '2023-01-01T00:00:00+99:99'],
    'extreme-date': [...EXTREME_DAYS.map(atMidnight), '9999-12-31T23:59:59-23:59', '2016-12-31T23:59:60Z'],
    'malformed-date': ['2023-01-01', '2023-01-01T00:00:00', '2023-01-01 00:00', '2023-01-01T'],
  }),
  time: labelled({ 'impossible-time': ['24:00:00Z', '25:61:61Z'], 'malformed-time': ['1:2', '12'] }),
  duration: labelled({ 'malformed-duration': ['P', 'PT', '-PT1S', 'P1H'] }),
  email: labelled({
    'malformed-email': ['user', 'user@', '@example.com', 'a@@example.com', 'a b@example.com', 'a@.example.com'],
    'unusual-email': ['"a b"@example.com', 'ü+a@example.com', `${'a'.repeat(300)}@example.com`],
  }),
  uri: labelled({
    'malformed-url': ['https://[', '://example.com', 'https://example.com:99999', 'https://example.com/%zz a'],
    'unusual-url': ['example.com', '//example.com', 'odd://example.com', 'https://a:b@example.com', 'https://ü.test'],
    'long-url': [`https://example.com/${'a'.repeat(3000)}`],
  }),
  hostname: labelled({ 'malformed-host': ['-a.test', 'a..test', 'a b.test', `${'a'.repeat(64)}.test`] }),
  ipv4: labelled({ 'malformed-address': ['192.0.2.256', '192.0.2.', '192.0.2.1/33', '2001:db8::1'] }),
  ipv6: labelled({ 'malformed-address': ['2001:db8:::1', '2001:db8::g', '192.0.2.1'] }),
  uuid: labelled({
    'malformed-uuid': ['1-2-3-4-5', 'zzzzzzzz-zzzz-zzzz-zzzz-zzzzzzzzzzzz', '12345678-1234-4234-a234-12345678901'],
    'extreme-uuid': ['00000000-0000-0000-0000-000000000000', 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF'],
  }),
  byte: labelled({ 'malformed-base64': ['a', '====', 'YQ=a', '!!!!'], 'binary-base64': ['AP/+gA=='] }),
};
