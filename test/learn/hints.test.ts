import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { hintedSources } from '../../src/learn/hints.ts';
import { ruleIn } from '../../src/learn/rules.ts';
import { Random } from '../../src/values/random.ts';

test.each([
  ['string', 'must be one of: red, green or blue', /^(red|green|blue)$/],
  ['string', 'not one of the values accepted for Enum class: [OPEN, CLOSED]', /^(OPEN|CLOSED)$/],
  ['string', "Input should be 'draft' or 'live'", /^(draft|live)$/],
  ['string', 'Invalid enum value. Expected "s" | "m"', /^[sm]$/],
  ['string', 'use the format dd/MM/yyyy.', /^\d\d\/\d\d\/\d{4}$/],
  ['string', "time data does not match format '%Y%m%d'", /^\d{8}$/],
  ['string', 'must match "^[A-Z]{3}[0-9]$"', /^[A-Z]{3}\d$/],
  ['string', 'size must be between 30 and 32', /^.{30,32}$/],
  ['string', 'must be exactly 6 digits', /^\d{6}$/],
  ['string', 'must be a well-formed email address', /@example\./],
  ['integer', 'must be greater than or equal to 7000', /^(\d{4}|10\d{3})$/],
  ['integer', 'must not be greater than 3', /^[1-3]$/],
  ['integer', 'must be a multiple of 50', /[05]0$/],
  ['integer', 'allowed values are 12, 24, 36', /^(12|24|36)$/],
])('for a %s, "%s" gives a source of fitting values', (type, message, expected) => {
  const random = new Random(1);
  const drawsFit = ({ draw }) =>
    Array.from({ length: 20 }, () => String(draw(random))).every((value) => expected.test(value));
  expect(hintedSources(message, schemaFrom({ type })).some(drawsFit)).toBe(true);
});

test('no message makes a hint throw or give a huge value', () => {
  const words = fc.constantFrom(
    'must be',
    'one of',
    'between',
    'and',
    'at least',
    'match',
    '"(["',
    '"a{9}"',
    '[',
    ']',
    ',',
    '99999999999',
    '-5',
    '0.5',
    'yyyy',
    '%',
    'digits',
  );
  const property = fc.property(
    fc.array(words, { maxLength: 10 }),
    fc.constantFrom('string', 'integer', 'number'),
    (parts, type) => {
      for (const { draw } of hintedSources(parts.join(' '), schemaFrom({ type }))) {
        expect(JSON.stringify(draw(new Random(1)) ?? '').length).toBeLessThan(20_000);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  ['a requires b', 'requires', 'ab'],
  ['a is required when b is given', 'requires', 'ba'],
  ['only one of a and b may be given', 'at-most-one', 'ab'],
  ['give either a or b, but not both', 'exactly-one', 'ab'],
  ['at least one of a, b is needed', 'at-least-one', 'ab'],
  ['a and b must be given together', 'all-or-none', 'ab'],
  ['a must be before b', 'ordered', 'ab'],
  ['a must not be before b', 'ordered', 'ba'],
  ['a must be greater than b', 'ordered', 'ba'],
  ['a does not match b', 'equal', 'ab'],
])('"%s" states the rule %s %s', (message, kind, order) => {
  expect(ruleIn(message, ['a', 'b'])).toEqual({ kind, fields: order.split('') });
});
