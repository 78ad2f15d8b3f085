import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { afterAll, expect, test } from 'vitest';
import { parseData, readDataFile } from '../../src/api/data-file.ts';
import { UsageError } from '../../src/api/usage-error.ts';

const parse = (text) => parseData(Buffer.from(text), 'The file');
const folder = mkdtempSync(join(tmpdir(), 'data-file-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test('YAML keeps words, dates and large integers as they were meant', () => {
  expect(parse('on: [no, yes, 2024-01-01, 12:30, .inf, true, ~]\n200: 9223372036854775807')).toEqual({
    on: ['no', 'yes', '2024-01-01', '12:30', '.inf', true, null],
    200: 9223372036854775807n,
  });
});

test('merge keys work', () => {
  expect(parse('a: &a {x: 1, y: 1}\nb:\n  <<: *a\n  y: 2').b).toEqual({ x: 1, y: 2 });
});

test('a byte order mark and CRLF change nothing', () => {
  expect(parse('\ufeff{"a": 9007199254740993}\r\n')).toEqual({ a: 9007199254740993n });
  expect(parse('\ufeffa: |\r\n  one\r\n  two\r\n')).toEqual({ a: 'one\ntwo\n' });
});

test('__proto__ is a key like any other', () => {
  expect(Object.keys(parse('__proto__: {a: 1}'))).toEqual(['__proto__']);
});

test('what is written as YAML reads back the same', () => {
  const json = fc.jsonValue().map((value) => JSON.parse(JSON.stringify({ value })));
  fc.assert(
    fc.property(json, (value) => {
      const asNumbers = (_, member) => (typeof member === 'bigint' ? Number(member) : member);
      expect(JSON.stringify(parse(dump(value)), asNumbers)).toBe(JSON.stringify(value));
    }),
    { seed: 1, numRuns: 200 },
  );
});

const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`).join('\n');
test.each([
  [`k0: &k0 [x]\n${bomb}`, 'The file has aliases that expand to too much data.'],
  ['a: &a [*a]', 'The file has an alias that contains itself, or nests too deeply.'],
  [' \r\n', 'The file is empty.'],
  ['# nothing', 'The file is empty.'],
  ['a: 1\n---\nb: 2', 'The file holds 2 YAML documents, not one.'],
  [Buffer.from('a: 1', 'utf16le'), 'The file is not UTF-8 text.'],
  ['a: 1\npassword: *hunter2', 'The file is not valid YAML: line 2: unidentified alias.'],
  ['a: 1\npassword: !hunter2', 'The file is not valid YAML: line 2: unknown scalar tag.'],
  ['{\n"a": "hunter2"\n"b": 1}', 'The file is not valid JSON: line 3: missed comma between flow collection entries.'],
])('bad input %# is refused without being quoted', (text, message) => {
  expect(() => parse(text)).toThrow(new UsageError(message));
});

test('TOML is known by its extension', async () => {
  const path = saved('a.TOML', '\ufeffid = 9223372036854775807\r\nday = 2024-01-01\r\n[[users]]\r\nname = "a"');
  expect(await readDataFile(path, 'auth file')).toEqual({
    id: 9223372036854775807n,
    day: '2024-01-01',
    users: [{ name: 'a' }],
  });
  const broken = readDataFile(saved('b.toml', 'a = 1\npassword = hunter2'), 'auth file');
  await expect(broken).rejects.toThrow(/^The auth file .*b\.toml is not valid TOML: line 2: invalid value\.$/);
});

test('a file that cannot be read gets one message', async () => {
  const huge = saved('huge.json', '');
  truncateSync(huge, 65 * 1024 * 1024);
  for (const [path, cause] of [
    [join(folder, 'none.yaml'), 'does not exist'],
    [folder, 'is a folder'],
    [saved('empty.yaml', ''), 'is empty'],
    [huge, 'is larger than 64 MB'],
  ]) {
    await expect(readDataFile(path, 'auth file')).rejects.toThrow(new UsageError(`The auth file ${path} ${cause}.`));
  }
});
