import { existsSync } from 'node:fs';
import Database from 'libsql';
import { messageOf, UsageError } from '../api/usage-error.ts';
import type { Exchange } from '../http/exchange.ts';
import { COLUMNS, exchangeOf, FORMAT_VERSION, type InteractionRow, rowOf } from './interaction-row.ts';

export interface ExchangeStore {
  add(exchange: Exchange): void;
  /** Writes what is still waiting. Throws if any write has failed. */
  close(): void;
}

const BATCH_ROWS = 256;
const BATCH_MILLISECONDS = 500;
const NAMES = Object.keys(COLUMNS);
const INSERT = `INSERT INTO interactions (${NAMES.join()}) VALUES`;
const ROW = `(${NAMES.map(() => '?').join()})`;

/** Starts a recording in a new file. */
export function createStore(file: string): ExchangeStore {
  if (existsSync(file)) throw new UsageError(`The recording ${file} already exists.`);
  const database = explained(`Cannot create the recording ${file}`, () => new Database(file));
  const columns = Object.entries(COLUMNS).map((column) => column.join(' '));
  database.exec(`PRAGMA synchronous = OFF; PRAGMA user_version = ${FORMAT_VERSION};
    CREATE TABLE interactions (id INTEGER PRIMARY KEY, ${columns.join(', ')})`);
  const insertOne = database.prepare(`${INSERT} ${ROW}`);
  // A call into SQLite costs more than a row does.
  const insertBatch = database.prepare(`${INSERT} ${Array(BATCH_ROWS).fill(ROW).join()}`);
  const insertEach = database.transaction((rows: InteractionRow[]) => {
    for (const row of rows) insertOne.run(row);
  });
  const waiting: InteractionRow[] = [];
  let failure: unknown;

  function flush(): void {
    const rows = waiting.splice(0);
    try {
      if (rows.length === BATCH_ROWS) insertBatch.run(([] as unknown[]).concat(...rows));
      else if (rows.length > 0) insertEach(rows);
    } catch (error) {
      failure ??= error;
    }
  }

  const timer = setInterval(flush, BATCH_MILLISECONDS).unref();
  return {
    add(exchange): void {
      if (waiting.push(rowOf(exchange)) === BATCH_ROWS) flush();
    },
    close(): void {
      clearInterval(timer);
      flush();
      database.close();
      if (failure !== undefined) throw new UsageError(`The recording ${file} is incomplete: ${messageOf(failure)}`);
    },
  };
}

/** The exchanges of a recording, in the order in which they ended, a few in memory at a time. */
export function* readStore(file: string): Generator<Exchange> {
  if (!existsSync(file)) throw new UsageError(`The recording ${file} does not exist.`);
  const unreadable = `Cannot read the recording ${file}`;
  const database = explained(unreadable, () => new Database(file));
  try {
    const [version] = explained(unreadable, () => database.prepare('PRAGMA user_version').raw().get() as [number]);
    if (version !== FORMAT_VERSION) {
      throw new UsageError(`${unreadable}: its format is version ${version}, not ${FORMAT_VERSION}.`);
    }
    const select = database.prepare(`SELECT ${NAMES.join()} FROM interactions ORDER BY id`).raw();
    for (const row of select.iterate()) yield exchangeOf(row as InteractionRow);
  } finally {
    database.close();
  }
}

function explained<T>(context: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new UsageError(`${context}: ${messageOf(error)}`);
  }
}
