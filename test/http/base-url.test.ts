import { expect, test } from 'vitest';
import { readApi } from '../../src/api/openapi/read-api.ts';
import { isPublicHost, resolveBase } from '../../src/http/base-url.ts';
import { documentOf } from '../support/app.ts';

const apiWith = (urls, servedFrom) =>
  readApi(documentOf({ 'GET /pets': {} }, { servers: urls.map((url) => ({ url })) }), servedFrom);

test.each([
  [['http://localhost:8080/v1/'], undefined, undefined, 'http://localhost:8080/v1'],
  [['https://live.example.com/v2', 'http://127.0.0.1:81/v1'], undefined, undefined, 'http://127.0.0.1:81/v1'],
  [['/v1'], 'https://api.example.com/docs/openapi.json', undefined, 'https://api.example.com/v1'],
  [[], 'https://api.example.com/docs/openapi.json', undefined, 'https://api.example.com'],
  [
    ['http://localhost:8080/v1'],
    'https://staging.example.com/openapi.json',
    undefined,
    'https://staging.example.com/v1',
  ],
  [['http://api.example.com/v1'], 'https://api.example.com/openapi.json', undefined, 'https://api.example.com/v1'],
  [['https://live.example.com/v2'], undefined, 'http://localhost:9', 'http://localhost:9/v2'],
  [['https://live.example.com/v2'], undefined, 'http://localhost:9/api/', 'http://localhost:9/api'],
  [['https://live.example.com/v2'], undefined, 'http://localhost:9/', 'http://localhost:9'],
])('servers %j, served from %s, with --base %s, lead to %s', (urls, servedFrom, given, expected) => {
  const api = apiWith(urls, servedFrom);
  const base = resolveBase(api, given);
  const again = resolveBase(api, base.address);
  expect([base, again].map((each) => each.origin + each.pathOf(api.operations[0]))).toEqual([expected, expected]);
});

test.each(['https://live.example.com', 'http://localhost.example.com', 'http://127.0.0.1.example.com'])(
  '%s needs confirming',
  (url) => {
    expect(() => resolveBase(apiWith([url], 'http://localhost:8080/openapi.json'), undefined)).toThrow(
      `confirm it with --base ${url}.`,
    );
  },
);

test.each([
  ['http://127.0.0.1', false],
  ['http://[::1]', false],
  ['http://172.20.0.4', false],
  ['http://[fd00::4]', false],
  ['http://203.0.113.9', true],
  ['http://[2001:db8::1]', true],
])('the literal address %s is public: %s', async (origin, expected) => {
  expect(await isPublicHost(origin)).toBe(expected);
});
