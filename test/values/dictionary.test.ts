import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { UsageError } from '../../src/api/usage-error.ts';
import { readDictionary } from '../../src/values/dictionary.ts';

const folder = mkdtempSync(join(tmpdir(), 'dictionary-'));
const path = join(folder, 'words.yaml');
afterAll(() => rmSync(folder, { recursive: true }));

function read(text) {
  writeFileSync(path, text);
  return readDictionary(path);
}

test("an operation's values come before those for all, in any letter case", async () => {
  const dictionary = await read('\ufeffpost /users/{id}:\r\n  Name: [a, b]\r\nname: c\r\nage: [1]\r\n');
  expect(dictionary.valuesFor('POST /users/{id}', 'name')).toEqual(['a', 'b', 'c']);
  expect(dictionary.valuesFor('GET /users', 'NAME')).toEqual(['c']);
  expect(dictionary.valuesFor('GET /users', 'constructor')).toEqual([]);
});

test.each([
  ['[1]', 'must map operations or input names to values'],
  ['{"GET /a": [1]}', 'must map input names to values under "GET /a"'],
  ['{"/a": {"b": [1]}}', 'has the key "/a", which must be like "GET /users" or hold a list of values'],
])('refuses %s', async (text, problem) => {
  await expect(read(text)).rejects.toEqual(new UsageError(`The dictionary ${path} ${problem}.`));
});
