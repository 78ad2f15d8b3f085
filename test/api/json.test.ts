import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '../../src/api/json.ts';
import { childPointer, valueAt, withValueAt } from '../../src/api/pointer.ts';

test('any int64 survives the round trip, wherever it stands', () => {
  const property = fc.property(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), (id) => {
    for (const text of [`${id}`, `[${id}]`, `{"id":${id},"text":"${id}"}`])
      expect(stringifyJson(parseJson(text))).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});

test('a pointer finds what was put there, under any keys, and the original stays as it was', () => {
  const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', 'a/b', '~1', 'constructor'));
  const property = fc.property(fc.array(key, { minLength: 1, maxLength: 4 }), (keys) => {
    const pointer = keys.reduce(childPointer, '');
    const original = {};
    const changed = withValueAt(original, pointer, 7);
    expect([valueAt(changed, pointer), valueAt(original, pointer)]).toEqual([7, undefined]);
    expect(valueAt(withValueAt(changed, pointer, undefined), pointer)).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});
