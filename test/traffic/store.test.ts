import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import Database from 'libsql';
import { afterAll, expect, test } from 'vitest';
import { createStore, readStore } from '../../src/traffic/store.ts';
import { post, response } from './answers.ts';

const folder = mkdtempSync(join(tmpdir(), 'store-'));
afterAll(() => rmSync(folder, { recursive: true }));

function record(name, exchanges) {
  const file = join(folder, name);
  const store = createStore(file);
  for (const exchange of exchanges) store.add(exchange);
  store.close();
  return file;
}

test('text, binary and failed exchanges come back as they were, over several batches', () => {
  const bytes = fc
    .oneof(fc.uint8Array({ minLength: 1 }), fc.string({ unit: 'binary', minLength: 1 }))
    .map((each) => Buffer.from(each));
  const exchanges = fc.sample(bytes, { seed: 1, numRuns: 700 }).map((body, at) => ({
    request: { method: 'PUT', target: `/${at}?é\0`, headers: [['A', 'b: c']], body },
    ...(at % 9 === 0
      ? { failure: { kind: 'dropped', message: 'reset' } }
      : { response: { status: 200, headers: { 'set-cookie': 'a\nb' }, body, truncated: false } }),
    startedAt: at * 1000,
    duration: 500,
  }));
  expect([...readStore(record('all.db', exchanges))]).toEqual(exchanges);
});

test('a long body is cut, and says so', () => {
  const exchange = { request: post({}), response: response('x'.repeat(1e6), 200), startedAt: 0, duration: 0 };
  const [kept] = readStore(record('long.db', [exchange]));
  expect([kept.response.body.length, kept.response.truncated]).toEqual([65_536, true]);
});

test("the table has RESTgym's columns", () => {
  const file = record('columns.db', [{ request: post({}), response: response('no'), startedAt: 1500, duration: 500 }]);
  expect(new Database(file).prepare('SELECT * FROM interactions').all()).toMatchObject([
    {
      id: 1,
      request_method: 'POST',
      request_path: '/things',
      request_content: '{}',
      request_timestamp: 1.5,
      response_status_code: 500,
      response_content: 'no',
      response_timestamp: 2,
    },
  ]);
});

test('a missing, foreign or newer file is refused, and none is overwritten', () => {
  const newer = record('newer.db', []);
  new Database(newer).exec('PRAGMA user_version = 9');
  writeFileSync(join(folder, 'text.db'), 'not a database, but long enough to have a header');
  expect(() => [...readStore(newer)]).toThrow('its format is version 9, not 1.');
  expect(() => [...readStore(join(folder, 'text.db'))]).toThrow('Cannot read the recording');
  expect(() => [...readStore(join(folder, 'none.db'))]).toThrow('does not exist.');
  expect(() => createStore(newer)).toThrow('already exists.');
});
