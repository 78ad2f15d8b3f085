import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';

const name = fc.constantFrom('a', 'b', 'c');
const small = fc.integer({ min: 0, max: 3 });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, 0, 1, 2, 3, 1.5, '', 'a', 'ab', 'bcd'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(name, tie('value'), { noNullPrototype: true }),
  ),
}));

// Only the keywords whose meaning is the standard's, without the leniency for closed objects, oneOf and null.
const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.record({ type: fc.constantFrom('string', 'integer', 'number', 'boolean', 'array', 'object') }),
    fc.array(tie('keyword'), { maxLength: 3 }).map((keywords) => Object.assign({}, ...keywords)),
    fc.record({ allOf: fc.array(tie('schema'), { minLength: 1, maxLength: 3 }) }),
  ),
  keyword: fc.oneof(
    ...['minimum', 'exclusiveMaximum', 'minLength', 'maxLength', 'minItems', 'maxProperties'].map((keyword) =>
      fc.record({ [keyword]: small }),
    ),
    ...['items', 'not', 'contains', 'propertyNames', 'if', 'then', 'else'].map((keyword) =>
      fc.record({ [keyword]: tie('schema') }),
    ),
    fc.constantFrom({ uniqueItems: true }, { pattern: '^a' }, { multipleOf: 2 }, { dependentRequired: { a: ['b'] } }),
    fc.record({ enum: fc.array(value, { minLength: 1, maxLength: 3 }) }),
    fc.record({ required: fc.uniqueArray(name) }),
    fc.record({ properties: fc.dictionary(name, tie('schema'), { noNullPrototype: true }) }),
    fc.record({ anyOf: fc.array(tie('schema'), { minLength: 1, maxLength: 3 }) }),
  ),
}));

test('validation agrees with ajv wherever it follows the standard', () => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, allErrors: true });
  fc.assert(
    fc.property(schema, fc.array(value, { minLength: 10 }), (json, values) => {
      const [ours, theirs] = [schemaFrom(json), ajv.compile(json)];
      const verdicts = values.map((one) => ours.validate(one, 'request').length === 0);
      expect(verdicts).toEqual(values.map((one) => theirs(one)));
    }),
    { seed: 1, numRuns: 600 },
  );
});

test('a range of integers is impossible just when none fits', () => {
  const bound = fc.integer({ min: -6, max: 6 }).map((halves) => halves / 2);
  const range = fc.record({
    minimum: bound,
    maximum: bound,
    exclusiveMinimum: fc.boolean(),
    exclusiveMaximum: fc.boolean(),
  });
  fc.assert(
    fc.property(range, (json) => {
      const ranged = schemaFrom({ type: 'integer', ...json });
      return ranged.impossible === [-3, -2, -1, 0, 1, 2, 3].every((one) => ranged.validate(one, 'request').length > 0);
    }),
    { seed: 1, numRuns: 600 },
  );
});
