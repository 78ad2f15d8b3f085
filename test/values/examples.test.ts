import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { examplesOf } from '../../src/values/examples.ts';

test.each([
  ['integer', '0', 0],
  ['integer', '9007199254740993', 9007199254740993n],
  ['integer', 'many', 'many'],
  ['string', 12, '12'],
  ['boolean', 'False', false],
  ['array', 'a', ['a']],
  ['object', '{"a":1}', { a: 1 }],
])('an example of type %s is read from %j', (type, example, expected) => {
  expect(examplesOf(schemaFrom({ type, examples: [example] }))).toEqual([expected]);
});

test('real hosts and read-only properties are gone at any depth', () => {
  const example = { id: 1, hooks: [{ to: 'https://shop.io/a', host: 'mail.shop.museum' }] };
  const schema = schemaFrom({ properties: { id: { readOnly: true } }, examples: [example] });
  expect(examplesOf(schema)).toEqual([{ hooks: [{ to: 'https://example.com/a', host: 'example.com' }] }]);
});
