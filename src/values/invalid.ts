import type { Json } from '../api/json.ts';
import type { JsonType, Schema } from '../api/schema.ts';
import { labelled, type OddValue } from './odd-value.ts';
import { Random } from './random.ts';
import { multiple, numberGenerator } from './valid-number.ts';

const OF_EACH_TYPE: readonly (readonly [JsonType, Json])[] = [
  ['string', 'text'],
  ['integer', 12_345],
  ['number', 1.5],
  ['boolean', true],
  ['array', []],
  ['array', ['text']],
  ['object', {}],
  ['object', { key: 'text' }],
];

/** Null, and a value of each type but those given. */
export function wrongTypes(types: readonly JsonType[]): OddValue[] {
  const others = OF_EACH_TYPE.filter(
    ([type]) => !types.includes(type === 'integer' && types.includes('number') ? 'number' : type),
  );
  return [{ kind: 'null', value: null }, ...others.map(([type, value]) => ({ kind: `wrong-type-${type}`, value }))];
}

/** Values that narrowly miss the schema's enum, pattern or `multipleOf`. */
export function invalidValues(schema: Schema): OddValue[] {
  const { pattern, multipleOf, minLength = 1 } = schema;
  const members = schema.enum ?? [];
  const text = members.find((member) => typeof member === 'string');
  const numbers = members.filter((member) => typeof member === 'number');
  const nearMisses = [
    ...(text === undefined ? [] : ['unlisted', text.toUpperCase(), text.toLowerCase(), `${text} `]),
    ...(numbers.length > 0 ? [numbers.reduce((one, other) => Math.max(one, other)) + 1] : []),
  ];
  const unmatched = ['!', 'a', '7', ' '].map((character) => character.repeat(Math.min(Math.max(minLength, 1), 16)));
  const onStep = multipleOf ? numberGenerator(schema, false)(new Random(0)) : undefined;
  const offset = multipleOf && Number.isInteger(multipleOf) && multipleOf > 1 ? 1 : (multipleOf ?? 0) / 2;
  return labelled({
    'not-in-enum': nearMisses.filter((value) => !members.includes(value)),
    'not-matching': pattern ? unmatched.filter((value) => !pattern.test(value)).slice(0, 2) : [],
    'not-a-multiple': typeof onStep === 'number' ? [multiple(1, onStep + offset)] : [],
  });
}
