import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Journal } from '../../src/scenario/journal.ts';
import { scratchFolder } from '../support/app.ts';

const entry = (id) => ({
  method: 'DELETE',
  nonce: 0,
  url: `http://localhost/pets/${id}`,
  user: 'default',
  isSignedIn: false,
});

test('a later run keeps what a killed one noted, even after a line that was cut short', async () => {
  const folder = scratchFolder();
  new Journal(folder).created(entry(1), 'default', false);
  await setImmediate();
  appendFileSync(join(folder, 'created.jsonl'), '{"url":"http://loc');
  const later = new Journal(folder);
  later.created(entry(2), 'default', false);
  expect(later.close()).toEqual([entry(1), entry(2)]);
});

test('the file stays small however much is created and deleted', () => {
  const folder = scratchFolder();
  const journal = new Journal(folder);
  journal.created(entry('kept'), 'default', false);
  for (let id = 0; id < 50_000; id++) {
    journal.created(entry(id), 'default', false);
    journal.deleted(entry(id));
  }
  expect(statSync(join(folder, 'created.jsonl')).size).toBeLessThan(1_500_000);
  expect(journal.close()).toEqual([entry('kept')]);
});

test('a format from a later release is refused, not emptied', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'created.jsonl'), '{"formatVersion":2}\n');
  expect(() => new Journal(folder).close()).toThrow('was written by a newer apispar');
});
