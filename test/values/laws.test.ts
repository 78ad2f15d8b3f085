import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { fits } from '../../src/values/fits.ts';
import { FreshValues, freshFor } from '../../src/values/fresh.ts';
import { oddValues } from '../../src/values/odd.ts';
import { Random } from '../../src/values/random.ts';
import { realisticSources } from '../../src/values/realistic.ts';
import { withReservedHosts } from '../../src/values/reserved-hosts.ts';
import { checkedValue, validValue } from '../../src/values/valid.ts';

// Every schema generated here has a valid value.

const some = (keywords) => fc.record(keywords, { requiredKeys: [], noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));
const typed = (type, ...parts) => merged(fc.constant({ type }), ...parts);

const numbers = fc
  .tuple(fc.constantFrom('integer', 'number'), fc.constantFrom(0, 1, -40, 999.5, -1e6, 2e9), fc.boolean())
  .chain(([type, low, open]) =>
    typed(
      type,
      some({
        [open ? 'exclusiveMinimum' : 'minimum']: fc.constant(low),
        [open ? 'exclusiveMaximum' : 'maximum']: fc.constantFrom(low + 20, low + 1e5),
        multipleOf: fc.constantFrom(0.01, 0.5, 2.5, 7),
      }),
    ),
  );
const lengths = some({ minLength: fc.integer({ min: 0, max: 20 }), maxLength: fc.constantFrom(20, 40, 2 ** 31 - 1) });
const unformatted = fc.oneof(
  numbers,
  typed('string', lengths),
  typed('string', lengths, some({ pattern: fc.constantFrom('^[a-z0-9-]+$', '^[A-Z]\\d*$', '^(?=.*\\d)\\w+$', '-') })),
  fc.constantFrom({ type: 'boolean' }, { enum: ['on', 1, null] }, { type: ['string', 'null'], maxLength: 2 }),
);
const scalars = fc.oneof(
  { arbitrary: unformatted, weight: 3 },
  typed('string', lengths, some({ format: fc.constantFrom('email', 'uri', 'hostname', 'password', 'byte') })),
  typed('string', some({ format: fc.constantFrom('date', 'date-time', 'time', 'duration', 'uuid', 'ipv4', 'ipv6') })),
  typed('integer', some({ format: fc.constantFrom('int32', 'int64') })),
);
const names = fc.constantFrom(
  ...'id name email homepageUrl host phone price page startDate country key avatar password zip cron x'.split(' '),
);
const { schemas } = fc.letrec((tie) => ({
  schemas: fc.oneof(
    { maxDepth: 3 },
    scalars,
    typed(
      'array',
      fc.record({ items: tie('schemas') }),
      some({ minItems: fc.nat(2), maxItems: fc.constantFrom(2, 9) }),
    ),
    typed(
      'object',
      fc
        .dictionary(names, tie('schemas'), { maxKeys: 4, noNullPrototype: true })
        .chain((properties) => fc.subarray(Object.keys(properties)).map((required) => ({ properties, required }))),
      some({ additionalProperties: fc.oneof(fc.constant(false), scalars) }),
    ),
    fc.record({ anyOf: fc.array(tie('schemas'), { minLength: 1, maxLength: 3 }) }, { noNullPrototype: true }),
  ),
}));

function law(description, arbitrary, check) {
  test(description, () => {
    const property = fc.property(arbitrary, names, fc.integer(), (json, name, seed) => {
      check(schemaFrom(json), name, new Random(seed), seed);
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
}

function expectReserved(value) {
  if (typeof value === 'string') expect(withReservedHosts(value)).toBe(value);
  else Object.values(value ?? {}).forEach(expectReserved);
}

function expectSendable(schema, value) {
  expect(value).toBeDefined();
  expect(schema.validate(value, 'request')).toEqual([]);
  expectReserved(value);
}

law('valid and checked values are valid and name no real host', schemas, (schema, name, random) => {
  for (const optional of [0, 0.5, 1]) expectSendable(schema, validValue(schema, random, { name, optional }));
  expectSendable(schema, checkedValue(schema, random, { name }));
});

law('so are realistic values', scalars, (schema, name, random) => {
  for (const { generate } of realisticSources(schema, name)) expectSendable(schema, generate(random));
});

law('so are fresh values', scalars, (schema, name, _random, seed) => {
  const [fresh, values] = [freshFor(schema, name), new FreshValues(seed)];
  fc.pre(fresh !== undefined);
  for (let count = 0; count < 5; count++) expectSendable(schema, values.next(fresh));
});

law('the same seed gives the same value', schemas, (schema, name, random, seed) => {
  const options = { name, optional: 0.5 };
  expect(validValue(schema, random, options)).toEqual(validValue(schema, new Random(seed), options));
});

law('odd values name no real host', schemas, (schema, name, random) => {
  const odd = oddValues(schema, validValue(schema, random, { name }));
  expectReserved(odd.filter(({ kind }) => !/long|huge|large|deep/.test(kind)));
});

law('`fits` agrees with validation', unformatted, (schema, _name, random) => {
  for (const { kind, value } of oddValues(schema, validValue(schema, random))) {
    // Whether a number past the precision of a double is a multiple is a matter of opinion.
    if (schema.multipleOf && /float|int64|precision/.test(kind)) continue;
    expect(fits(schema, value), kind).toBe(schema.validate(value, 'request').length === 0);
  }
});

law('boundary values lie on the side that their kind says', unformatted, (schema, _name, random) => {
  for (const { kind, value } of oddValues(schema, validValue(schema, random))) {
    if (/^(minimum|maximum|longest)$/.test(kind) && !schema.pattern) expectSendable(schema, value);
    if (/^(below|above|too|not-in|not-matching|not-a-multiple)/.test(kind)) {
      expect(schema.validate(value, 'request'), kind).not.toEqual([]);
    }
  }
});
