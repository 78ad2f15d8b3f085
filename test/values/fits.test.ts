import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { fits } from '../../src/values/fits.ts';

test.each([
  [{ type: 'integer', format: 'int32' }, 2 ** 31, false],
  [{ type: 'integer', format: 'int64' }, 2n ** 63n - 1n, true],
  [{ type: 'number', multipleOf: 0.01 }, 0.07, true],
  [{ type: 'string', maxLength: 1 }, '😀', true],
  [{ type: 'string', format: 'date' }, 'formats are not judged', true],
])('%j with %s is %s', (json, value, expected) => expect(fits(schemaFrom(json), value)).toBe(expected));

test('a text over which a pattern backtracks without end gets the benefit of doubt', () => {
  expect(fits(schemaFrom({ type: 'string', pattern: '^(a+)+$' }), `${'a'.repeat(60)}!`)).toBe(true);
});
