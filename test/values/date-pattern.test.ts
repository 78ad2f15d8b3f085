import { expect, test } from 'vitest';
import { dateGenerator } from '../../src/values/date-pattern.ts';
import { Random } from '../../src/values/random.ts';

const written = (pattern) => dateGenerator(pattern)(new Random(3));
const [year, month, day, hour, minute, second] = written('yyyy MM dd HH mm ss').split(' ');
const date = new Date(Date.UTC(+year, month - 1, +day, +hour, +minute, +second));

test.each([
  ['dd/MM/yyyy HH:mm', `${day}/${month}/${year} ${hour}:${minute}`],
  ['YYYY-MM-DD', `${year}-${month}-${day}`],
  ['yyyy-mm-dd', `${year}-${month}-${day}`],
  ['yyyyMMdd', year + month + day],
  ["yyyy-MM-dd'T'HH:mm:ss.SSSXXX", date.toISOString()],
  ['YYYY-MM-DDTHH:MM:SS.sssZ', date.toISOString()],
  ["yyyy-MM-dd'T'HH:mmZ", `${year}-${month}-${day}T${hour}:${minute}+0000`],
  ["EEE, dd MMM yyyy HH:mm:ss 'GMT'", date.toUTCString()],
  ['%a, %d %b %Y %H:%M:%S GMT', date.toUTCString()],
  ['%d.%m.%y', `${day}.${month}.${year.slice(2)}`],
  ['2006-01-02T15:04:05.000Z07:00', date.toISOString()],
  ['Mon, 02 Jan 2006 15:04:05 GMT', date.toUTCString()],
])('writes %s', (pattern, expected) => expect(written(pattern)).toBe(expected));

test.each(['', 'address', 'a', 'must be a date', '100%', '2024-05-06', '[a-z]+'])('"%s" is no layout', (text) => {
  expect(dateGenerator(text)).toBeUndefined();
});
