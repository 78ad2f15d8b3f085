import { expect, test } from 'vitest';
import { Table } from '../../practice/router/table.ts';

test('a full table keeps the seeded rows, the recent ones and those in use', () => {
  const table = new Table();
  table.add({ id: 'seeded' });
  table.markSeeded();
  for (let id = 0; id < 100_000; id++) {
    table.add({ id });
    table.get(0);
  }
  expect(table.size).toBeLessThanOrEqual(30_000);
  expect(['seeded', 0, 1, 75_000].map((id) => table.get(id)?.id)).toEqual(['seeded', 0, undefined, 75_000]);
});
