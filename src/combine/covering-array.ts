import type { Random } from '../values/random.ts';

/** A cell whose value does not matter yet. */
const FREE = -1;

/** Some earlier factors, with a mark for each combination of their values and the new factor's that a row holds. */
interface Group {
  readonly factors: readonly number[];
  readonly covered: Uint8Array;
}

/**
 * Rows of value indexes in which any `strength` factors show every combination of their values. It is built one
 * factor at a time, largest first (IPOG): each row takes the value that covers most, and new rows cover the rest.
 */
export function coveringArray(sizes: readonly number[], strength: number, random: Random): number[][] {
  if (sizes.includes(0)) return [];
  const order = sizes.map((size, factor) => ({ size, factor })).sort((one, other) => other.size - one.size);
  const sorted = order.map(({ size }) => size);
  const rows: number[][] = [sorted.map(() => FREE)];

  for (const [factor, size] of sorted.entries()) {
    const groups = subsets(factor, Math.min(strength - 1, factor)).map((factors) => ({
      factors,
      covered: new Uint8Array(factors.reduce((count, other) => count * (sorted[other] ?? 1), size)),
    }));
    for (const row of rows) extendRow(row, factor, groups, sorted, random);
    for (const group of groups) coverRest(rows, factor, group, sorted);
  }

  return rows.map((row) => {
    const values = sizes.map(() => 0);
    for (const [column, { factor, size }] of order.entries()) {
      values[factor] = row[column] === FREE ? random.integer(0, size - 1) : (row[column] ?? 0);
    }
    return values;
  });
}

/** Every choice of `count` numbers below `limit`. */
function subsets(limit: number, count: number): number[][] {
  if (count <= 0) return [[]];
  const found: number[][] = [];
  for (let last = count - 1; last < limit; last++) {
    for (const subset of subsets(last, count - 1)) found.push([...subset, last]);
  }
  return found;
}

/** The number of the combination that a row holds of some factors, or FREE when it has a gap there. */
function combinationOf(row: readonly number[], factors: readonly number[], sizes: readonly number[]): number {
  let combination = 0;
  for (const factor of factors) {
    const value = row[factor] ?? FREE;
    if (value === FREE) return FREE;
    combination = combination * (sizes[factor] ?? 1) + value;
  }
  return combination;
}

function extendRow(row: number[], factor: number, groups: Group[], sizes: readonly number[], random: Random): void {
  const size = sizes[factor] ?? 1;
  const combinations = groups.map(({ factors }) => combinationOf(row, factors, sizes));
  let best = { value: FREE, gain: 1 };
  for (let value = 0; value < size; value++) {
    // The fraction breaks ties.
    let gain = random.fraction();
    groups.forEach(({ covered }, index) => {
      const combination = combinations[index] ?? FREE;
      if (combination !== FREE && covered[combination * size + value] === 0) gain++;
    });
    if (gain >= best.gain) best = { value, gain };
  }
  row[factor] = best.value;
  if (best.value === FREE) return;
  groups.forEach(({ covered }, index) => {
    const combination = combinations[index] ?? FREE;
    if (combination !== FREE) covered[combination * size + best.value] = 1;
  });
}

/** Puts each missing combination into the free cells of a row, or into a new row. */
function coverRest(rows: number[][], factor: number, { factors, covered }: Group, sizes: readonly number[]): void {
  for (let missing = covered.indexOf(0); missing >= 0; missing = covered.indexOf(0, missing + 1)) {
    let rest = missing;
    const cells = [...factors, factor].reverse().map((column) => {
      const size = sizes[column] ?? 1;
      const value = rest % size;
      rest = (rest - value) / size;
      return { column, value };
    });
    if (rows.some((row) => cells.every(({ column, value }) => row[column] === value))) continue;
    let host = rows.find((row) => cells.every(({ column, value }) => row[column] === value || row[column] === FREE));
    if (!host) rows.push((host = sizes.map(() => FREE)));
    for (const { column, value } of cells) host[column] = value;
  }
}
