import { closeSync, existsSync, openSync, readFileSync, renameSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../api/usage-error.ts';

export const JOURNAL_FILE = 'created.jsonl';
const FORMAT_VERSION = 1;
const HEAD = `${JSON.stringify({ formatVersion: FORMAT_VERSION })}\n`;
const LINES_BEFORE_COMPACTING = 20_000;

/** Something that a run created, as the URL that a DELETE removes. */
export interface Created {
  readonly url: string;
  readonly user: string;
  readonly isSignedIn: boolean;
}

/** Notes each creation on disk as it happens, so that even a killed run can be cleaned up after. */
export class Journal {
  readonly #path: string;
  #file: number | undefined;
  #lines = 0;
  #compactAt = LINES_BEFORE_COMPACTING;

  /** What an earlier run left in the folder's journal stays in it. */
  constructor(folder: string) {
    this.#path = join(folder, JOURNAL_FILE);
  }

  created(entry: Created): void {
    this.#append(entry);
  }

  deleted(url: string): void {
    this.#append({ deleted: url });
  }

  /** What has been created and not deleted, oldest first. */
  outstanding(): Created[] {
    if (!existsSync(this.#path)) return [];
    // The last piece is empty, or a line that a kill cut short.
    const [head, ...lines] = readFileSync(this.#path, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => this.#parse(line));
    if (head && head.formatVersion !== FORMAT_VERSION) {
      throw new UsageError(`${this.#path} was written by a newer apispar, or is no journal of one.`);
    }
    const open = new Map<string, Created>();
    for (const { url, user, isSignedIn = false, deleted } of lines) {
      if (deleted !== undefined) open.delete(deleted);
      else if (url !== undefined && user !== undefined) open.set(url, { url, user, isSignedIn });
    }
    return [...open.values()];
  }

  /** Leaves only what is outstanding, or no file where nothing is, and gives that. */
  close(): Created[] {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
    const outstanding = this.outstanding();
    if (outstanding.length === 0) rmSync(this.#path, { force: true });
    else this.#rewrite(outstanding);
    return outstanding;
  }

  #append(entry: object): void {
    if (this.#lines++ >= this.#compactAt || this.#file === undefined) {
      const outstanding = this.close();
      if (outstanding.length === 0) this.#rewrite([]);
      this.#lines = outstanding.length;
      this.#compactAt = LINES_BEFORE_COMPACTING + 2 * outstanding.length;
    }
    this.#file ??= openSync(this.#path, 'a');
    writeSync(this.#file, `${JSON.stringify(entry)}\n`);
  }

  #rewrite(entries: readonly Created[]): void {
    writeFileSync(`${this.#path}.new`, HEAD + entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
    renameSync(`${this.#path}.new`, this.#path);
  }

  #parse(line: string): Partial<Created & { deleted: string; formatVersion: number }> {
    try {
      return JSON.parse(line.trim()) as Partial<Created>;
    } catch {
      throw new UsageError(`${this.#path} is damaged: a line of it is not JSON.`);
    }
  }
}
