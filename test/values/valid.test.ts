import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { isFile } from '../../src/values/file.ts';
import { Random } from '../../src/values/random.ts';
import { checkedValue, validValue } from '../../src/values/valid.ts';

const text = { type: 'string' };
const self = { $ref: '#' };
const valueOf = (json, options) => validValue(schemaFrom(json), new Random(1), options);

test.each(
  Object.entries({
    'an optional cycle': { properties: { left: self, right: self, all: { items: self } } },
    'a cycle that an empty array ends': { required: ['children'], properties: { children: { items: self } } },
    'a cycle that null ends': { type: ['object', 'null'], required: ['next'], properties: { next: self } },
    'a cycle that a branch ends': { oneOf: [text, { type: 'array', minItems: 2, items: self }] },
    'branches of only required names': {
      type: 'object',
      properties: { a: text, b: text },
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
    },
    'overlapping branches': { oneOf: [{ type: 'integer' }, { type: 'integer', multipleOf: 2 }] },
    'an enum that partly breaks its type': { type: 'integer', enum: ['one', 2] },
    'an impossible optional property': { properties: { a: false, b: { type: 'string', minLength: 3, maxLength: 2 } } },
    'a required name without a property': { type: 'object', required: ['a', '__proto__'] },
    'a pattern with a format and a length': { ...text, format: 'email', pattern: '^[a-c]+@.+$', maxLength: 18 },
    'a narrow range': { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 0.001 },
    'a negative range': { type: 'integer', exclusiveMaximum: 0, multipleOf: 1000 },
    'a range past 2^53': { type: 'integer', format: 'int64', minimum: 2n ** 60n },
    'unique items of a small enum': { type: 'array', uniqueItems: true, minItems: 4, items: { enum: [1, 2, 3, 4] } },
    'a tuple': { type: 'array', prefixItems: [text, { type: 'boolean' }], items: false },
    contains: { type: 'array', items: { type: 'integer' }, contains: { minimum: 500 } },
    'dependent names': { required: ['a'], dependentRequired: { a: ['b'], b: ['c'] }, properties: { c: { const: 1 } } },
    'counts of properties': { properties: { a: text, b: text, c: text }, minProperties: 2, maxProperties: 2 },
    'patterned names': { minProperties: 2, patternProperties: { '^x-\\d+$': text }, additionalProperties: false },
    'named keys': { type: 'object', minProperties: 1, propertyNames: { pattern: '^[A-Z]{3}$' } },
  }),
)('finds valid values for %s', (_description, json) => {
  const [schema, random] = [schemaFrom(json), new Random(1)];
  for (let index = 0; index < 30; index++) {
    const value = validValue(schema, random, { optional: (index % 3) / 2 });
    expect(value).toBeDefined();
    expect(schema.validate(value, 'request')).toEqual([]);
  }
});

test.each([
  [false],
  [{ type: 'integer', minimum: 1.2, maximum: 1.8 }],
  [{ type: 'object', required: ['next'], properties: { next: self } }],
  [{ type: 'array', uniqueItems: true, minItems: 3, items: { type: 'boolean' } }],
  [{ type: 'array', minItems: 2 ** 31 }],
  [{ ...text, minLength: 2 ** 31 }],
])('gives nothing for %j', (json) => expect(valueOf(json)).toBeUndefined());

test('optional properties come by chance, and read-only ones never', () => {
  const json = { required: ['a'], properties: { a: { items: text }, b: text, id: { ...text, readOnly: true } } };
  expect(valueOf(json)).toEqual({ a: [expect.any(String)] });
  expect(Object.keys(valueOf(json, { optional: 1 }))).toEqual(['a', 'b']);
});

test('binary content is a file that suits its name', () => {
  const file = valueOf({ ...text, format: 'binary' }, { name: 'avatar' });
  expect(isFile(file) && file.mediaType).toBe('image/png');
});

test('a checked value prefers valid examples, then realistic values', () => {
  const properties = { count: { type: 'integer', maximum: 5, examples: [9, 0] }, currency: text };
  const value = checkedValue(schemaFrom({ required: ['count', 'currency'], properties }), new Random(1));
  expect(value).toEqual({ count: 0, currency: expect.stringMatching(/^[A-Z]{3}$/) });
});

test('a checked value obeys `not`', () => {
  const json = { enum: [1, 2, 3], not: { enum: [1, 2] } };
  expect(checkedValue(schemaFrom(json), new Random(1))).toBe(3);
  expect(checkedValue(schemaFrom({ ...text, not: text }), new Random(1))).toBeUndefined();
});
