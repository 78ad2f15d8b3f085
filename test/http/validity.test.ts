import { expect, test } from 'vitest';
import { judgeRequest } from '../../src/http/validity.ts';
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

const boolean = { type: 'boolean' };
const colour = { type: 'string', enum: ['red', 'blue'] };
const JSON_TYPE = 'application/json';
const FORM = 'application/x-www-form-urlencoded';

/** The verdict, or for an invalid request its violations. */
function judged(operation, inputs, override) {
  const { verdict, violations } = judgeRequest(operation, wire(operation, inputs, override), '/v1');
  return verdict === 'invalid' ? violations.map(({ at, keyword }) => `${at} ${keyword}`).join(', ') : verdict;
}

test.each([
  [integer, 5, 'valid'],
  [integer, '5', 'ambiguous'],
  [integer, 'five', '/body/p type'],
  [integer, 1.5, '/body/p type'],
  [integer, [5], 'ambiguous'],
  [integer, [5, 6], '/body/p type'],
  [integer, null, 'ambiguous'],
  [integer, '', 'ambiguous'],
  [{ ...integer, maximum: 100 }, '500', '/body/p maximum'],
  [{ ...integer, format: 'int64' }, 2n ** 63n - 1n, 'valid'],
  [{ ...integer, readOnly: true }, 5, 'ambiguous'],
  [{ ...integer, readOnly: true }, 'five', 'ambiguous'],
  [boolean, 'true', 'ambiguous'],
  [boolean, 0, 'ambiguous'],
  [boolean, 'perhaps', '/body/p type'],
  [string, 5, 'ambiguous'],
  [string, false, 'ambiguous'],
  [string, { a: 1 }, '/body/p type'],
  [{ ...string, maxLength: 2 }, ' ab ', 'ambiguous'],
  [{ ...string, maxLength: 2 }, 'abc', '/body/p maxLength'],
  [{ ...string, minLength: 2 }, '😀', 'ambiguous'],
  [{ ...string, minLength: 2 }, 'a', '/body/p minLength'],
  [{ ...string, format: 'date-time' }, '2020-01-01', 'ambiguous'],
  [{ ...string, format: 'date-time' }, 'not a date', '/body/p format'],
  [{ ...string, format: 'uuid' }, 'a'.repeat(32), 'ambiguous'],
  [{ ...string, format: 'uuid' }, 'xyz', '/body/p format'],
  [colour, 'RED', 'ambiguous'],
  [colour, 'green', '/body/p enum'],
  [listOf(integer), 5, 'ambiguous'],
  [listOf(integer), ['1', 'x'], 'ambiguous'],
  [listOf(integer), [1, 'x'], '/body/p/1 type'],
  [objectOf({}, { additionalProperties: false }), { other: 1 }, 'ambiguous'],
  [objectOf({ a: string }, { required: ['a'] }), {}, '/body/p/a required'],
  [objectOf({ a: string }, { required: ['a'] }), { a: null }, '/body/p/a type'],
  [objectOf({ a: string }, { required: ['a'] }), { A: 'x' }, 'ambiguous'],
  [objectOf({ a: integer, b: integer }), { a: '1', b: 'x' }, '/body/p/b type'],
  [{ oneOf: [objectOf({ a: integer }), objectOf({ b: integer })] }, { a: '1', b: 'x' }, 'ambiguous'],
  [{ oneOf: [integer, boolean] }, '5', 'ambiguous'],
  [{ oneOf: [integer, boolean] }, 'x', expect.stringMatching(/^\/body\/p /)],
])('JSON case %#', (schema, p, expected) => {
  expect(judged(withBody(JSON_TYPE, objectOf({ p: schema })), { body: { p } })).toEqual(expected);
});

test.each([
  [integer, '5', 'valid'],
  [string, 5, 'valid'],
  [boolean, 'true', 'valid'],
  [integer, 'five', 'type'],
  [integer, '1.0', 'ambiguous'],
  [integer, '007', 'ambiguous'],
  [boolean, 1, 'ambiguous'],
  [{ ...integer, minimum: 1 }, 0, 'minimum'],
  [colour, 'Red', 'ambiguous'],
])('text case %# is judged on what it prints as, in every place', (schema, p, outcome) => {
  const expected = (place) => (outcome === 'valid' || outcome === 'ambiguous' ? outcome : `/${place}/p ${outcome}`);
  for (const location of ['path', 'query', 'header', 'cookie']) {
    expect(judged(withParameter(location, { schema }), { [location]: { p } })).toBe(expected(location));
  }
  for (const mediaType of [FORM, 'multipart/form-data', 'application/xml']) {
    expect(judged(withBody(mediaType, objectOf({ p: schema })), { body: { p } })).toBe(expected('body'));
  }
});

test.each([
  [integer, { p: [5] }, 'valid'],
  [listOf(integer), { p: 5 }, 'valid'],
  [integer, { p: [] }, '/query/p required'],
  [listOf(integer), { p: [] }, 'ambiguous'],
  [{ ...listOf(integer), minItems: 1 }, { p: [] }, '/query/p required'],
  [listOf(integer), { p: '1,2' }, 'ambiguous'],
  [{ ...listOf(integer), minItems: 1 }, { 'p[]': 1 }, 'ambiguous'],
  [integer, { p: [1, 'x'] }, 'ambiguous'],
  [integer, { p: '' }, 'ambiguous'],
  [string, { p: '' }, 'ambiguous'],
  [integer, { p: ' 5' }, 'ambiguous'],
  [integer, { p: 5, other: 1 }, 'ambiguous'],
  [integer, { p: 'x', other: 1 }, '/query/p type'],
])('query case %#', (schema, query, expected) => {
  expect(judged(withParameter('query', { required: true, schema }), { query })).toBe(expected);
});

test.each([
  [{ rawBody: '{"p":1}' }, 'valid'],
  [{ rawBody: '{"p":1.0}' }, 'ambiguous'],
  [{ rawBody: '{"p":1,"p":"x"}' }, 'ambiguous'],
  [{ rawBody: '{"p":1} more' }, 'ambiguous'],
  [{ rawBody: '{"p":"}' }, '/body syntax'],
  [{ rawBody: '' }, '/body required'],
  [{ contentType: 'text/plain' }, 'ambiguous'],
  [{ contentType: '' }, 'ambiguous'],
  [{ contentType: ';;/' }, 'ambiguous'],
  [{ contentType: FORM }, 'ambiguous'],
  [{ contentType: 'Application/JSON; charset=UTF-8' }, '/body/p type'],
  [{ method: 'PUT' }, 'ambiguous'],
])('the override %j', (override, expected) => {
  const media = { schema: objectOf({ p: integer }, { required: ['p'] }) };
  const operation = operationOf({ requestBody: { required: true, content: { [JSON_TYPE]: media, [FORM]: media } } });
  expect(judged(operation, { body: { p: 'x' } }, override)).toBe(expected);
});

test('a body on GET, a slash in a path and unreadable XML are ambiguous', () => {
  const requestBody = { content: { [JSON_TYPE]: { schema: integer } } };
  expect(judged(operationOf({ requestBody }, '/t', 'get'), { body: 'x' })).toBe('ambiguous');
  expect(judged(withParameter('path', { schema: integer }), { path: { p: '1/x' } })).toBe('ambiguous');
  const xml = withBody('application/xml', objectOf({ p: integer }, { required: ['p'] }));
  for (const rawBody of ['<root><p>', '<other/>', '<!DOCTYPE root [<!ENTITY e "1">]><root><p>&e;</p></root>']) {
    expect(judged(xml, {}, { rawBody })).toBe('ambiguous');
  }
  expect(judged(xml, { body: {} })).toBe('/body/p required');
});

test('what a header or a path cannot spell is ambiguous', () => {
  expect(judged(withParameter('header', { schema: { enum: ['blå'] } }), { header: { p: 'blå' } })).toBe('ambiguous');
  expect(judged(withParameter('path', { schema: objectOf({}) }), { path: { p: {} } })).toBe('ambiguous');
});

test('uploads', () => {
  const operation = withBody('multipart/form-data', objectOf({ file: binary }, { required: ['file'] }));
  expect(judged(operation, { body: { file: fileOf([0, 255]) } })).toBe('valid');
  expect(judged(operation, { body: { file: 'text' } })).toBe('ambiguous');
  expect(judged(operation, { body: {} })).toBe('/body/file required');
  expect(judged(withBody('image/png', binary), { body: fileOf([0, 255]) })).toBe('valid');
});
