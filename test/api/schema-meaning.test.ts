import { describe, expect, test } from 'vitest';
import { schemaFrom } from '../../src/api/json-schema/schema-from.ts';
import { parseJson } from '../../src/api/json.ts';

const flaws = (json, value, direction = 'response') =>
  schemaFrom(json)
    .validate(value, direction)
    .map(({ keyword, at }) => `${keyword} ${at}`.trim());
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const string = { type: 'string' };

describe('null', () => {
  const $defs = { Name: { type: 'string', enum: ['a'] } };
  test.each([
    { type: 'string', nullable: true },
    { type: 'string', 'x-nullable': true },
    { type: ['string', 'null'] },
    { type: ['string', null] },
    { type: 'string', enum: ['a'], nullable: true },
    { type: 'string', enum: ['a', null] },
    { ...ref('Name'), nullable: true },
    { allOf: [ref('Name')], nullable: true },
    { allOf: [ref('Name'), { nullable: true }] },
    { allOf: [ref('Name')], type: ['string', 'null'] },
    { oneOf: [ref('Name')], nullable: true },
    { anyOf: [ref('Name'), { type: 'null' }] },
  ])('is allowed by %j', (json) => {
    expect(flaws({ ...json, $defs }, null)).toEqual([]);
    expect(flaws({ ...json, $defs }, 5)).toEqual(['type']);
    expect(schemaFrom({ ...json, $defs }).types).toEqual(['string', 'null']);
  });

  test.each([
    { type: 'string', enum: ['a'] },
    { enum: ['a'] },
    { allOf: [ref('Name'), string] },
    { allOf: [{ type: ['string', 'null'] }, string] },
    { oneOf: [string, { type: 'integer' }], anyOf: [{ const: 1 }, { const: 'a' }] },
    { not: { type: 'null' } },
    false,
  ])('is one violation of type for %j', (json) => {
    const found = schemaFrom({ properties: { a: json }, $defs }).validate({ a: null }, 'response');
    expect(found).toMatchObject([{ keyword: 'type', at: '/a', value: null }]);
  });
});

describe('required', () => {
  const user = {
    allOf: [ref('Base'), { required: ['id', 'password'] }],
    $defs: { Base: { properties: { id: ref('Id'), password: { writeOnly: true } } }, Id: { readOnly: true } },
  };
  test('spares inherited read-only names in a request, and write-only ones in a response', () => {
    expect(flaws(user, {}, 'request')).toEqual(['required /password']);
    expect(flaws(user, {}, 'response')).toEqual(['required /id']);
    expect(flaws(user, { id: 1, password: 'x' }, 'request')).toEqual([]);
  });

  test('spares them under a condition too', () => {
    const json = { ...user, dependentSchemas: { a: { required: ['id'] } } };
    expect(flaws(json, { a: 1, password: 'x' }, 'request')).toEqual([]);
  });

  test('gives each missing name a place of its own, once', () => {
    const found = schemaFrom({ required: ['a', 'b/c', 'a'] }).validate({}, 'request');
    expect(found.map(({ at, where, value }) => [at, where, value])).toEqual([
      ['/a', '#/a', undefined],
      ['/b~1c', '#/b~1c', undefined],
    ]);
  });

  test('makes a property for a name that has none', () => {
    expect(schemaFrom({ required: ['a'], additionalProperties: string }).properties.get('a').types).toEqual(['string']);
    expect(flaws({ required: ['a'], additionalProperties: false }, { a: 1 })).toEqual([]);
  });

  test('is not fooled by names of keywords or of inherited members', () => {
    const json = parseJson(
      '{"required":["constructor"],"properties":{"__proto__":{"type":"string"},"$ref":{},"type":{}}}',
    );
    expect([...schemaFrom(json).properties.keys()]).toEqual(['__proto__', '$ref', 'type', 'constructor']);
    expect(flaws(json, parseJson('{"__proto__":1}'))).toEqual(['required /constructor', 'type /__proto__']);
  });
});

describe('allOf', () => {
  test('of closed objects is the merged closed object', () => {
    const json = { allOf: ['a', 'b'].map((name) => ({ properties: { [name]: string }, additionalProperties: false })) };
    expect(flaws(json, { a: '', b: '' })).toEqual([]);
    expect(flaws(json, { a: '', c: '' })).toEqual(['additionalProperties /c']);
    expect(schemaFrom(json).additionalProperties.impossible).toBe(true);
  });

  test('keeps the tightest limits', () => {
    const schema = schemaFrom({
      allOf: [
        { type: 'number', minimum: 0, maximum: 90, multipleOf: 4, enum: [0, 12, 24] },
        { type: 'integer', exclusiveMinimum: 0, maximum: 99, multipleOf: 6, enum: [12, 24, 36] },
      ],
    });
    expect(schema).toMatchObject({ types: ['integer'], multipleOf: 12, enum: [12, 24] });
    expect([schema.minimum, schema.maximum]).toEqual([
      { value: 0, exclusive: true },
      { value: 90, exclusive: false },
    ]);
  });

  test('may include itself', () => {
    expect(flaws({ allOf: [{ $ref: '#' }, string] }, 1)).toEqual(['type']);
  });
});

describe('choices', () => {
  const $defs = {
    Cat: { type: 'object', required: ['lives'], properties: { lives: { type: 'integer' } } },
    Dog: { type: 'object', required: ['bark'], properties: { bark: string } },
  };
  const pet = { oneOf: [ref('Cat'), ref('Dog')], $defs };
  const tagged = { ...pet, discriminator: { propertyName: 'kind', mapping: { cat: '#/$defs/Cat' } } };

  test('accept a value that fits several branches', () => {
    expect(flaws(pet, { lives: 9, bark: 'woof' })).toEqual([]);
  });

  test('report the closest branch, or else one violation', () => {
    expect(flaws(pet, { lives: 'nine' })).toEqual(['type /lives']);
    expect(flaws(pet, {})).toEqual(['oneOf']);
    expect(flaws({ oneOf: [string, { type: 'integer', minimum: 3 }] }, 1)).toEqual(['minimum']);
    expect(schemaFrom({ anyOf: [string, { type: 'integer' }] }).validate([], 'request')).toMatchObject([
      { keyword: 'type', message: 'must be string or integer' },
    ]);
  });

  test('report the branch that a discriminator selects', () => {
    expect(flaws(tagged, { kind: 'cat' })).toEqual(['required /lives']);
    expect(flaws(tagged, { kind: 'Dog' })).toEqual(['required /bark']);
    expect(flaws(tagged, { kind: 'hound', bark: '' })).toEqual([]);
  });

  test('give each variant its name and its discriminator value', () => {
    const variants = schemaFrom(tagged).variants.map((one) => [one.name, one.properties.get('kind').enum]);
    expect(variants).toEqual([
      ['Cat', ['cat']],
      ['Dog', ['Dog']],
    ]);
  });

  test('merge branches that hold only required with their parent', () => {
    const json = { properties: { a: string, b: string }, oneOf: [{ required: ['a'] }, { required: ['b'] }] };
    const [first] = schemaFrom(json).variants;
    expect([[...first.required], first.properties.get('a').types]).toEqual([['a'], ['string']]);
    expect(flaws(json, { a: 1 })).toEqual(['type /a']);
  });

  test('end where a subtype extends the base that lists it', () => {
    const Pet = { oneOf: [ref('Cat'), ref('Dog')], discriminator: { propertyName: 'kind' }, required: ['kind'] };
    const extended = { Pet, Cat: { allOf: [ref('Pet'), $defs.Cat] }, Dog: { allOf: [ref('Pet'), $defs.Dog] } };
    expect(schemaFrom({ ...ref('Pet'), $defs: extended }).variants.map((one) => one.variants)).toEqual([[], []]);
    const cat = schemaFrom({ ...ref('Cat'), $defs: extended });
    expect([cat.variants, cat.properties.get('kind').examples]).toEqual([[], ['Cat']]);
  });

  test('stay quick when they nest deeply or are many', () => {
    const branch = (name) => ({ required: [name], properties: { next: { $ref: '#' } } });
    const deep = Array.from({ length: 200 }).reduce((next) => ({ next, b: 1 }), { b: 1 });
    expect(flaws({ oneOf: [branch('a'), branch('b')] }, deep)).toEqual([]);
    const many = Array.from({ length: 40 }, () => ({ anyOf: [{ minLength: 1 }, { maxLength: 9 }] }));
    expect(flaws({ allOf: [...many, { oneOf: [{ const: 'b' }, { const: 'c' }] }] }, 'a')).toEqual(['oneOf']);
  });
});

describe('types and enums', () => {
  test.each([
    [{}, []],
    [{ properties: { a: {} } }, ['object']],
    [{ items: {} }, ['array']],
    [{ minimum: 0 }, ['number']],
    [{ format: 'int64' }, ['integer']],
    [{ pattern: 'a' }, ['string']],
    [{ enum: [1, 'a'] }, ['integer', 'string']],
    [{ type: 'Long' }, ['integer']],
    [{ type: 'object', oneOf: [string, { type: 'boolean' }] }, ['string', 'boolean']],
  ])('%j has the types %j', (json, types) => {
    expect(schemaFrom(json).types).toEqual(types);
  });

  test('an implied type is not enforced', () => {
    expect(flaws({ properties: { a: string } }, 5)).toEqual([]);
  });

  test('an enum that breaks its own type is repaired', () => {
    expect(schemaFrom({ type: 'string', enum: [1, true] }).enum).toEqual(['1', 'true']);
    expect(schemaFrom({ type: 'integer', enum: ['1', 'many'] }).enum).toEqual([1]);
    expect(flaws({ type: 'integer', enum: ['low'] }, 'low')).toEqual([]);
    expect(flaws({ type: 'array', enum: ['a'], items: string }, ['a', 'b'])).toEqual(['enum /1']);
  });

  test.each([
    false,
    { enum: [] },
    { not: {} },
    { allOf: [string, { type: 'integer' }] },
    { type: 'integer', minimum: 1.2, maximum: 1.8 },
    { type: 'string', minLength: 3, maxLength: 2 },
    { type: 'array', minItems: 3, uniqueItems: true, items: { enum: [1, 2] } },
    { oneOf: [false, { enum: [] }] },
  ])('%j is impossible, which sinks only an object that requires it', (json) => {
    expect(schemaFrom(json).impossible).toBe(true);
    expect(schemaFrom({ properties: { a: json } }).impossible).toBe(false);
    expect(schemaFrom({ properties: { a: json }, required: ['a'] }).impossible).toBe(true);
  });

  test('examples and defaults are kept even when falsy or invalid', () => {
    expect(schemaFrom({ type: 'string', example: 0, examples: [false, null], default: '' }).examples).toEqual([
      0,
      false,
      null,
      '',
    ]);
  });

  test('a binary schema takes text or a file', () => {
    const file = { $file: 'a.png', mediaType: 'image/png', base64: '' };
    for (const json of [
      { type: 'file' },
      { type: 'string', format: 'binary' },
      { ...string, contentMediaType: 'image/png' },
    ]) {
      expect([flaws(json, file), flaws(json, 'a'), flaws(json, 1)]).toEqual([[], [], ['type']]);
    }
    expect(schemaFrom({ contentMediaType: 'image/png', contentEncoding: 'base64' }).format).toBe('byte');
  });
});

test.each([
  [{ minimum: 0 }, 0, -1, 'minimum'],
  [{ maximum: 0, exclusiveMaximum: true }, -1, 0, 'exclusiveMaximum'],
  [{ minimum: 0, exclusiveMinimum: false }, 0, -0.1, 'minimum'],
  [{ exclusiveMinimum: 0 }, 0.1, 0, 'exclusiveMinimum'],
  [{ maximum: '5' }, 5, 6, 'maximum'],
  [{ multipleOf: 0.01 }, 1234567.89, 0.015, 'multipleOf'],
  [{ multipleOf: 2 }, 2n ** 62n, 2n ** 62n + 1n, 'multipleOf'],
  [{ format: 'float', maximum: 0.1 }, Math.fround(0.1), 0.1001, 'maximum'],
  [{ type: 'integer', format: 'int32' }, -(2 ** 31), 2 ** 31, 'format'],
  [{ type: 'integer', format: 'int64' }, 2n ** 63n - 1n, 2n ** 63n, 'format'],
  [{ type: 'number', format: 'int64' }, -(2n ** 63n), -(2n ** 63n) - 1n, 'format'],
  [{ maximum: 2n ** 60n }, 2n ** 60n, 2n ** 60n + 1n, 'maximum'],
  [{ enum: [2n ** 60n] }, 2n ** 60n, 2n ** 60n + 1n, 'enum'],
  [{ const: { a: 1, b: 2 } }, { b: 2, a: 1 }, { a: 1, valueOf: 2 }, 'enum'],
  [{ format: 'date-time' }, '2024-02-29T00:00:00Z', '2023-02-29T00:00:00Z', 'format'],
  [{ type: 'string', format: 'colour' }, 'anything', 1, 'type'],
  [{ type: 'string', format: 'url' }, 'http://localhost:1/', 1, 'type'],
  [{ minLength: 2, maxLength: 2147483647 }, 'ab', '😀', 'minLength'],
  [{ pattern: '^a', format: 'email', maxLength: 8 }, 'a@b.test', 'b@b.test', 'pattern'],
  [{ uniqueItems: true }, [1, '1', [1]], [{ a: 1 }, { a: 1 }], 'uniqueItems'],
  [{ items: [string], additionalItems: false }, ['a'], ['a', 'b'], 'not /1'],
  [{ prefixItems: [string], items: { type: 'integer' } }, ['a', 1], [1, 1], 'type /0'],
  [{ contains: string, maxContains: 1 }, [1, 'a'], ['a', 'b'], 'contains'],
  [{ not: { required: ['a'] } }, {}, { a: 1 }, 'not'],
  [parseJson('{"if":{"required":["a"]},"then":{"required":["b"]}}'), {}, { a: 1 }, 'required /b'],
  [{ dependentRequired: { a: ['b'] } }, { b: 1 }, { a: 1 }, 'dependentRequired /b'],
  [{ dependencies: { a: { maxProperties: 1 } } }, { a: 1 }, { a: 1, b: 1 }, 'maxProperties'],
  [{ propertyNames: { maxLength: 1 } }, { a: 1 }, { ab: 1 }, 'propertyNames /ab'],
  [{ patternProperties: { '^x': string }, additionalProperties: false }, { x1: '' }, { x1: 1 }, 'type /x1'],
  [
    { anyOf: [{ properties: { a: {} } }, { properties: { b: {} } }], unevaluatedProperties: false },
    { a: 1, b: 1 },
    { c: 1 },
    'additionalProperties /c',
  ],
  [{ items: { $ref: '#name' }, $defs: { a: { $anchor: 'name', ...string } } }, ['a'], [1], 'type /0'],
])('keywords %#: %o', (json, valid, invalid, flaw) => {
  expect([flaws(json, valid), flaws(json, invalid)]).toEqual([[], [flaw]]);
});

describe('large values', () => {
  test('a flaw in every row is reported once, and hides no other', () => {
    const rows = [...Array.from({ length: 500 }, () => ({ a: null })), { a: 1 }, {}];
    const json = { items: { properties: { a: string }, required: ['a'] } };
    expect(flaws(json, rows)).toEqual(['type /0/a', 'type /500/a', 'required /501/a']);
  });

  test('violations are capped', () => {
    expect(flaws({ required: Array.from({ length: 80 }, (_, index) => `p${index}`) }, {})).toHaveLength(50);
  });

  test('a value too deep to check is accepted, and the schema still works', () => {
    const schema = schemaFrom({ type: 'array', items: { $ref: '#' } });
    expect(schema.validate(parseJson(`${'['.repeat(50_000)}${']'.repeat(50_000)}`), 'response')).toEqual([]);
    expect(schema.validate([[1]], 'response')).toMatchObject([{ keyword: 'type', at: '/0/0' }]);
  });
});
