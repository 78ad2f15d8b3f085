import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeRequest } from '../../src/http/decode-request.ts';
import {
  binary,
  fileOf,
  integer,
  listOf,
  objectOf,
  operationOf,
  string,
  wire,
  withBody,
  withParameter,
} from './operations.ts';

const int64 = fc.oneof(fc.integer(), fc.bigInt({ min: 2n ** 53n + 1n, max: 2n ** 63n - 1n }));
const anyText = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text !== '.' && text !== '..');
const word = fc.stringMatching(/^[\w@:-]{1,8}$/);
const record = (model) => fc.record(model, { noNullPrototype: true });

function expectRoundTrip(operation, inputs) {
  const property = fc.property(inputs, (given) => {
    expect(decodeRequest(operation, wire(operation, given), '/v1')).toEqual(given);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
}

test.each(
  [
    ['path', 'simple', anyText],
    ['path', 'label', word],
    ['path', 'matrix', anyText],
    ['query', 'form', anyText],
    ['query', 'spaceDelimited', word],
    ['query', 'pipeDelimited', word],
    ['query', 'deepObject', anyText],
    ['header', 'simple', word],
    ['cookie', 'form', anyText],
    ['cookie', 'cookie', word],
  ].flatMap(([location, style, text]) => [true, false].map((explode) => [location, style, explode, text])),
)('a %s parameter in the %s style, explode %s, reads back', (location, style, explode, text) => {
  for (const [schema, value] of [
    [string, text],
    [integer, int64],
    [listOf(string), fc.array(text, { minLength: 1 })],
    [objectOf({ n: integer, s: string, b: { type: 'boolean' } }), record({ n: int64, s: text, b: fc.boolean() })],
  ]) {
    expectRoundTrip(withParameter(location, { style, explode, schema }), record({ [location]: record({ p: value }) }));
  }
});

const schema = objectOf({
  id: { ...integer, xml: { attribute: true } },
  name: string,
  ratio: { type: 'number' },
  tags: { ...listOf(string), xml: { wrapped: true } },
  owners: listOf(objectOf({ name: string })),
  address: objectOf({ city: string }),
});
const thing = record({
  id: int64,
  name: anyText,
  ratio: fc.integer().map((number) => number / 8),
  tags: fc.array(anyText, { minLength: 1 }),
  owners: fc.array(record({ name: anyText }), { minLength: 1 }),
  address: record({ city: anyText }),
});

test.each(['application/json', 'application/x-www-form-urlencoded', 'multipart/form-data', 'application/xml'])(
  'a body of %s reads back',
  (mediaType) => expectRoundTrip(withBody(mediaType, schema), record({ body: thing })),
);

test('content parameters read back', () => {
  const inputs = record({ query: record({ p: thing }) });
  expectRoundTrip(withParameter('query', { content: { 'application/json': { schema } } }), inputs);
  expectRoundTrip(
    withParameter('querystring', { content: { 'application/x-www-form-urlencoded': { schema } } }),
    inputs,
  );
});

test('files read back', () => {
  const upload = fc.uint8Array().map((bytes) => ({ body: { file: fileOf(bytes, 'é "1".png') } }));
  expectRoundTrip(withBody('multipart/form-data', objectOf({ file: binary })), upload);
  expectRoundTrip(
    withBody('image/png', binary),
    fc.uint8Array().map((bytes) => ({ body: fileOf(bytes, '') })),
  );
});

test('reads what other clients send', () => {
  const operation = operationOf({ parameters: [{ name: 'X-Size', in: 'header', schema: integer }] }, '/{a}.{b}');
  const request = { method: 'POST', target: '/x.y?q=a+b&flag&bad=%E0', headers: [['x-size', ' 3 ']] };
  expect(decodeRequest(operation, request, '')).toEqual({
    path: { a: 'x', b: 'y' },
    query: { q: 'a b', flag: '', bad: '%E0' },
    header: { 'X-Size': 3 },
  });
});
