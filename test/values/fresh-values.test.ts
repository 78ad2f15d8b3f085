import { expect, test } from 'vitest';
import { FreshValues } from '../../src/values/fresh.ts';

function draws(nonce, count, alphabet, length) {
  const values = new FreshValues(nonce);
  return Array.from({ length: count }, () => values.next({ $hole: 'fresh', alphabet, length, prefix: '', suffix: '' }));
}

test.each([
  ['lower', 3, 26 ** 3, /^[a-z]{3}$/],
  ['upper', 2, 26 ** 2, /^[A-Z]{2}$/],
  ['digits', 4, 10_000, /^\d{4}$/],
  ['hex', 3, 4096, /^[\da-f]{3}$/],
  ['integer', 4, 9000, /^[1-9]\d{3}$/],
  ['lower', 30, 1000, /^[a-z]{30}$/],
  ['uuid', 36, 1000, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-a[\da-f]{3}-[\da-f]{12}$/],
])('%s of length %i gives %i values without a repeat', (alphabet, length, count, form) => {
  const values = draws(7, count, alphabet, length);
  expect(new Set(values).size).toBe(count);
  expect(values.filter((value) => !form.test(value))).toEqual([]);
});

test('a nonce gives the same values again, and its neighbours give others', () => {
  expect(draws(1, 50, 'lower', 10)).toEqual(draws(1, 50, 'lower', 10));
  expect(new Set([1, 2, 3, 4].flatMap((nonce) => draws(nonce, 1000, 'lower', 10))).size).toBe(4000);
});
