import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { FreshValues, freshFor } from '../../src/values/fresh.ts';

const freshOf = (name, keywords) => freshFor(schemaFrom({ type: 'string', ...keywords }), name);

test.each([
  ['name', {}, /^[a-z]{10}$/],
  ['name', { maxLength: 5 }, /^[a-z]{5}$/],
  ['contactEmail', {}, /^u[a-z]{10}@example\.com$/],
  ['x', { format: 'uri' }, /^https:\/\/example\.com\/[a-z]{10}$/],
  ['x', { format: 'uuid' }, /^[\da-f-]{36}$/],
  ['id', { type: 'integer', format: 'int32' }, /^\d{9}$/],
  ['id', { type: 'integer', maximum: 100_000 }, /^\d{5}$/],
  ['sku', { pattern: '^SKU[A-Z]-\\d{6}$' }, /^SKU[A-Z]-\d{6}$/],
])('%s with %j', (name, keywords, form) => {
  expect(String(new FreshValues(1).next(freshOf(name, keywords)))).toMatch(form);
});

test.each([
  { enum: ['a', 'b'] },
  { format: 'date' },
  { maxLength: 2 },
  { pattern: '^\\d\\d$' },
  { type: 'boolean' },
  { type: 'integer', maximum: 100 },
])('%j leaves too little room', (keywords) => expect(freshOf('x', keywords)).toBeUndefined());
