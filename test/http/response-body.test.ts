import { expect, test } from 'vitest';
import { responseJson, responseText } from '../../src/http/response-body.ts';

const responseOf = (body, type = 'application/json', truncated = false) => ({
  status: 200,
  headers: { 'content-type': type },
  body: Buffer.from(body),
  truncated,
});

test('reads JSON by its media type or its first character', () => {
  expect(responseJson(responseOf('\ufeff{"id":9007199254740993}'))).toEqual({ id: 9007199254740993n });
  expect(responseJson(responseOf('5', 'application/hal+json; charset=utf-8'))).toBe(5);
  expect(responseJson(responseOf(' [1]', 'text/html'))).toEqual([1]);
  expect(responseJson(responseOf('5', 'text/plain'))).toBeUndefined();
});

test('gives no JSON for an empty, broken, truncated or bottomless body', () => {
  const deep = (core) => '['.repeat(100_000) + core + ']'.repeat(100_000);
  for (const body of ['', '{', deep(''), deep('12345678901234567')])
    expect(responseJson(responseOf(body))).toBeUndefined();
  expect(responseJson(responseOf('12', 'application/json', true))).toBeUndefined();
});

test('bytes that are not UTF-8 still give text', () => {
  expect(responseText(responseOf([97, 255]))).toBe('a\ufffd');
});
