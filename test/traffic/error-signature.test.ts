import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorSignature } from '../../src/traffic/error-signature.ts';
import { post, response } from './answers.ts';

function signature(body, request = post({})) {
  return errorSignature({ request, response: response(body), startedAt: 0, duration: 0 });
}

test.each([
  '',
  'Internal Server Error',
  { message: '', url: 'http://api.test/swagger' },
  { timestamp: '2020-01-01T10:00:00Z', status: 500, error: 'Internal Server Error', path: '/a/b' },
  { error: 'Something went wrong!', requestId: 'kqzpw' },
  { code: 500, message: 'There was an error processing your request. It has been logged (ID 9f3a11c0).' },
  '<html><h1>Whitelabel Error Page</h1><div>Sat Jan 02 12:00:00 UTC 2027</div><div>There was an unexpected error (type=Internal Server Error, status=500).</div></html>',
  '<Map><timestamp>1</timestamp><status>500</status><error>Internal Server Error</error><path>/pets</path></Map>',
])('%j is mute', (body) => {
  expect(signature(body)).toEqual({ text: '', mute: true });
});

test('ids, times, numbers and hashes make no difference', () => {
  const occasions = fc.tuple(
    fc.uuid(),
    fc.date({ noInvalidDate: true }),
    fc.integer(),
    fc.stringMatching(/^[0-9a-f]{40}$/),
  );
  fc.assert(
    fc.property(occasions, ([id, date, number, hash]) => {
      const message = `Order ${id} of ${date.toUTCString().replace(' GMT', '')} lacks row ${number} in ${hash}`;
      expect(signature({ message })).toEqual({ text: 'Order of lacks row in', mute: false });
    }),
    { seed: 1 },
  );
});

const escapeHtml = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const escapeAscii = (text) =>
  text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

test.each([
  ['raw', (input) => ({ message: `Cannot shelve ${input} twice` })],
  ['quoted', (input) => ({ message: `Cannot shelve ${JSON.stringify(input)} twice` })],
  ['escaped', (input) => ({ message: `Cannot shelve '${escapeAscii(input)}' twice` })],
  ['percent-encoded', (input) => `Cannot shelve ${encodeURIComponent(input)} twice`],
  ['misdecoded', (input) => `Cannot shelve ${Buffer.from(input).toString('latin1')} twice`],
  ['in a page', (input) => `<p>Cannot shelve ${escapeHtml(input)} twice</p>`],
  ['cut short', (input) => ({ message: `Cannot shelve ${[...input].slice(0, 9).join('')}... twice` })],
])('an input echoed %s makes no difference', (_, echo) => {
  const inputs = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.lorem(), fc.emailAddress());
  fc.assert(
    fc.property(inputs, fc.boolean(), (input, inQuery) => {
      const request = inQuery ? post({}, `/things?q=${encodeURIComponent(input)}`) : post({ name: input });
      expect(signature(echo(input), request).text).toBe('Cannot shelve twice');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an input that is also a word of the message leaves that word', () => {
  const texts = ['string', 'input', 'pear', 'x'.repeat(100_000)].map(
    (input) => signature({ message: `For input string: "${input}" overflows` }, post({ n: input })).text,
  );
  expect(new Set(texts)).toEqual(new Set(['For input string overflows']));
});

test('input that cannot be decoded is one cause, whatever was wrong with it', () => {
  const details = ['Cannot deserialize a String out of START_ARRAY', "Unexpected character ('x'): expected a comma"];
  const texts = details.map((detail) => signature({ message: `JSON parse error: ${detail}` }).text);
  expect(texts).toEqual(['JSON parse error', 'JSON parse error']);
});

test('different causes differ, also by the name of a field that was sent', () => {
  const request = post({ name: 'Ann', email: 'ann@example.com' });
  const messages = ['column "name" is too long', 'column "email" is too long', 'деление на ноль', 'нет корзины'];
  expect(new Set(messages.map((message) => signature({ message }, request).text)).size).toBe(4);
});

test('a trace reduces to its exception and top frames, in any wrapping', () => {
  const trace = (id) =>
    `TypeError: no cart ${id}\n    at total (/app/cart.js:9:3)\n    at next (/app/node_modules/web/route.js:1:1)\n    at pay (/app/pay.js:4:1)`;
  const expected = { text: 'TypeError at total (/app/cart.js:9:3) < pay (/app/pay.js:4:1)', mute: false };
  expect(signature(trace('red'))).toEqual(expected);
  expect(signature({ message: 'no cart', stack: trace('blue') })).toEqual(expected);
  expect(signature(`<pre>${trace('pink').replaceAll('\n    ', '<br> &nbsp; &nbsp;')}</pre>`)).toEqual(expected);
});

test('a request without an answer is known by its failure', () => {
  const failure = { kind: 'dropped', message: 'reset' };
  expect(errorSignature({ request: post({}), failure, startedAt: 0, duration: 0 })).toEqual({
    text: 'dropped',
    mute: true,
  });
});

test.each(['<', '<style', 'a.', '\\', ' ', '\n', 'at a (', '"', 'ab ', 'unknown field "', 'A::'])(
  'a huge body of %j gives a short signature',
  (piece) => {
    const huge = piece.repeat(2_000_000);
    expect(signature(huge, { ...post({}), body: huge }).text.length).toBeLessThan(2000);
  },
);
