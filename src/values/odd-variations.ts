import { isObject, type Json, type JsonObject } from '../api/json.ts';
import { type FileValue, isFile } from './file.ts';
import { isHole } from './hole.ts';
import { labelled, type OddValue } from './odd-value.ts';
import { base64 } from './text.ts';

const DEEP_ARRAY = nested((inner) => [inner]);
const DEEP_OBJECT = nested((inner) => ({ key: inner }));
const LARGE_CONTENT = base64('a'.repeat(200_000));

/** Small changes to a value that an API accepted. Text is never cut short, which could make it name a real host. */
export function oddVariations(current: Json): OddValue[] {
  if (isFile(current)) return fileVariations(current);
  if (Array.isArray(current)) return arrayVariations(current);
  if (isObject(current) && !isHole(current)) return objectVariations(current);
  const wrapped = labelled({ 'in-array': [[current]], repeated: [[current, current]] });
  if (typeof current === 'object') return wrapped;
  if (typeof current !== 'string') return [...wrapped, { kind: 'as-text', value: String(current) }];
  const upper = current.toUpperCase();
  const changed = { padded: [` ${current} `], 'upper-case': upper === current ? [] : [upper], nul: [`${current}\0`] };
  return [...wrapped, ...labelled(changed)];
}

function arrayVariations(items: Json[]): OddValue[] {
  const [first] = items;
  const isScalar = typeof first === 'string' ? first.length <= 100 : typeof first !== 'object' || isHole(first);
  return labelled({
    'empty-array': [[]],
    'null-item': [[null], [...items, null]],
    'empty-item': [[''], [{}]],
    'mixed-items': [[...items, 'text', 1.5, true]],
    'nested-array': [[items], [[]]],
    'deep-array': [DEEP_ARRAY],
    'duplicate-items': first === undefined ? [] : [[...items, first]],
    'large-array': first === undefined ? [] : [Array<Json>(isScalar ? 1000 : 30).fill(first)],
    'bare-item': [first],
  });
}

function objectVariations(object: JsonObject): OddValue[] {
  const keys = Object.keys(object);
  return labelled({
    'empty-object': [{}],
    'unknown-property': [{ ...object, unknownProperty: 'text' }],
    'odd-property-name': ['', 'a.b', '$a', 'a\0b'].map((key) => ({ ...object, [key]: 'text' })),
    'null-properties': keys.length > 0 ? [Object.fromEntries(keys.map((key) => [key, null]))] : [],
    'deep-object': [{ ...object, unknownProperty: DEEP_OBJECT }],
    'in-array': [[object]],
  });
}

function fileVariations(file: FileValue): OddValue[] {
  const content = Buffer.from(file.base64, 'base64');
  const names = ['', 'name', '.hidden', 'a/b.txt', '..', 'a"b.txt', 'a%00.txt', '漢字😀.txt', `${'a'.repeat(300)}.txt`];
  return labelled({
    'empty-file': [{ ...file, base64: '' }],
    'truncated-file': [{ ...file, base64: base64(content.subarray(0, content.length >> 1)) }],
    'wrong-content': ['text', Buffer.from([0, 255, 254, 128])].map((other) => ({ ...file, base64: base64(other) })),
    'large-file': [{ ...file, base64: LARGE_CONTENT }],
    'wrong-file-type': [{ ...file, $file: 'file.unknown', mediaType: 'application/x-unknown' }],
    'odd-file-name': names.map((name) => ({ ...file, $file: name })),
    'text-for-file': ['text'],
    repeated: [[file, file]],
  });
}

function nested(wrap: (inner: Json) => Json): Json {
  return Array.from({ length: 64 }).reduce<Json>(wrap, 'text');
}
