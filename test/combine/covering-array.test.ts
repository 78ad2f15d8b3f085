import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coveringArray } from '../../src/combine/covering-array.ts';
import { Random } from '../../src/values/random.ts';

/** Counts, for each choice of factors, the different combinations that the rows show. */
function uncoveredChoices(rows, sizes, strength, chosen = []) {
  if (chosen.length === Math.min(strength, sizes.length)) {
    const shown = new Set(rows.map((row) => chosen.map((factor) => row[factor]).join()));
    return shown.size === chosen.reduce((product, factor) => product * sizes[factor], 1) ? [] : [chosen];
  }
  const later = [...sizes.keys()].slice((chosen.at(-1) ?? -1) + 1);
  return later.flatMap((factor) => uncoveredChoices(rows, sizes, strength, [...chosen, factor]));
}

test('every combination is covered, with values in range', () => {
  const factors = fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 8 });
  fc.assert(
    fc.property(factors, fc.integer({ min: 1, max: 4 }), fc.integer(), (sizes, strength, seed) => {
      const rows = coveringArray(sizes, strength, new Random(seed));
      expect(uncoveredChoices(rows, sizes, strength)).toEqual([]);
      expect(rows.every((row) => sizes.every((size, factor) => row[factor] >= 0 && row[factor] < size))).toBe(true);
    }),
    { seed: 1 },
  );
});

test.each([
  [50, 2, 2, 16],
  [50, 2, 3, 48],
  [13, 3, 2, 23],
  [2, 4, 3, 16],
])('%i factors of %i values at strength %i need at most %i rows', (count, size, strength, most) => {
  const sizes = Array(count).fill(size);
  const rows = coveringArray(sizes, strength, new Random(1));
  expect(uncoveredChoices(rows, sizes, strength)).toEqual([]);
  expect(rows.length).toBeLessThanOrEqual(most);
});

test('a factor without values leaves no rows', () => {
  expect(coveringArray([2, 0], 2, new Random(1))).toEqual([]);
});
