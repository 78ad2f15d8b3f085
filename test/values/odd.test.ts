import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { oddValues } from '../../src/values/odd.ts';
import { Random } from '../../src/values/random.ts';
import { sampleFile } from '../../src/values/sample-files.ts';

const freshEmail = { $hole: 'fresh', alphabet: 'lower', length: 10, prefix: 'u', suffix: '@example.com' };

test.each([
  [{ type: 'integer', minimum: 0 }, 5, 'below-minimum', -1],
  [{ type: 'integer', exclusiveMaximum: 10 }, 5, 'maximum', 9],
  [{ type: 'integer', maximum: 2n ** 63n - 1n }, 5, 'above-maximum', 2n ** 63n],
  [{ type: 'number', maximum: 0.3, multipleOf: 0.1 }, 0.1, 'above-maximum', 0.4],
  [{ type: 'string', format: 'email', maxLength: 15 }, 'a@b.test', 'too-long', 'uaaa@example.com'],
  [{ type: 'string', enum: ['on'] }, 'on', 'not-in-enum', 'ON'],
  [{ type: 'array', maxItems: 2 }, [1, 2], 'too-many-items', [1, 2, 1]],
  [{ type: 'object' }, { a: 1 }, 'unknown-property', { a: 1, unknownProperty: 'text' }],
  [{ type: 'string' }, freshEmail, 'malformed-email', 'user@'],
  [undefined, '2024-01-01', 'impossible-date', '2023-02-30'],
  [undefined, 7, 'past-int32', 2 ** 31],
])('%# offers the odd value expected', (json, current, kind, value) => {
  expect(oddValues(json && schemaFrom(json), current)).toContainEqual({ kind, value });
});

test('a hole is never taken apart like an object', () => {
  expect(oddValues(undefined, freshEmail).map(({ kind }) => kind)).not.toContain('unknown-property');
});

test('a file is varied as a file', () => {
  const file = sampleFile(new Random(1), 'png');
  expect(oddValues(undefined, file)).toContainEqual({ kind: 'empty-file', value: { ...file, base64: '' } });
});
