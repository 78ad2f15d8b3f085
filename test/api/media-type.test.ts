import { expect, test } from 'vitest';
import { essenceOf, kindOf, matchesRange } from '../../src/api/media-type.ts';

test('the essence is in lower case and has no parameters', () => {
  expect([' Application/JSON ; charset=UTF-8', undefined].map(essenceOf)).toEqual(['application/json', '']);
});

test.each([
  ['application/problem+json', 'json'],
  ['application/x-www-form-urlencoded; charset=utf-8', 'form'],
  ['multipart/mixed', 'multipart'],
  ['application/atom+xml', 'xml'],
  ['text/xml', 'xml'],
  ['text/csv', 'text'],
  ['application/x-ndjson', 'binary'],
])('%s is %s', (mediaType, kind) => {
  expect(kindOf(mediaType)).toBe(kind);
});

test.each([
  ['*/*', 'image/png', true],
  ['text/*', 'Text/HTML; charset=utf-8', true],
  ['text/*', 'application/json', false],
  ['application/*+json', 'application/hal+json', true],
  ['application/*+json', 'application/xml', false],
  ['application/json', 'application/json-seq', false],
])('whether %s covers %s', (range, mediaType, covers) => {
  expect(matchesRange(range, mediaType)).toBe(covers);
});
