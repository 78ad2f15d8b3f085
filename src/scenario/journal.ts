import { closeSync, existsSync, openSync, readFileSync, renameSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UsageError } from '../api/usage-error.ts';
import type { Header } from '../http/exchange.ts';

const JOURNAL_FILE = 'created.jsonl';
const FORMAT_VERSION = 1;
const HEAD = `${JSON.stringify({ formatVersion: FORMAT_VERSION })}\n`;
const LINES_BEFORE_COMPACTING = 20_000;

/** The request that deletes something. */
export interface Removal {
  readonly method: string;
  readonly url: string;
  readonly headers?: readonly Header[];
  readonly body?: string;
}

/** Something that a run created. */
export interface Created extends Removal {
  readonly user: string;
  readonly isSignedIn: boolean;
  /** Gives the names of the users that the run signed up. */
  readonly nonce: number;
}

function keyOf({ url, body }: Removal): string {
  return body === undefined ? url : `${url} ${body}`;
}

/** Notes each creation on disk as it happens, so that even a killed run can be cleaned up after. */
export class Journal {
  readonly #path: string;
  #file: number | undefined;
  #unwritten = '';
  #failure: UsageError | undefined;
  #lines = 0;
  #compactAt = LINES_BEFORE_COMPACTING;

  /** What an earlier run left in the folder's journal stays in it. */
  constructor(
    folder: string,
    readonly nonce: number = 0,
  ) {
    this.#path = join(folder, JOURNAL_FILE);
  }

  created({ method, url, headers, body }: Removal, user: string, isSignedIn: boolean): void {
    this.#append({ method, url, headers, body, user, isSignedIn, nonce: this.nonce });
  }

  deleted(removal: Removal): void {
    this.#append({ deleted: keyOf(removal) });
  }

  /** What has been created and not deleted, oldest first. */
  outstanding(): Created[] {
    this.#flush();
    return this.#read();
  }

  #read(): Created[] {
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
    for (const line of lines) {
      if (line.deleted !== undefined) open.delete(line.deleted);
      else if (line.url !== undefined) open.set(keyOf(line as Created), line as Created);
    }
    return [...open.values()];
  }

  /** Leaves only what is outstanding, or no file where nothing is, and gives that. */
  close(): Created[] {
    const outstanding = this.outstanding();
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
    if (outstanding.length === 0) rmSync(this.#path, { force: true });
    else this.#rewrite(outstanding);
    return outstanding;
  }

  /** What one turn of the event loop notes goes out in one write. */
  #append(entry: object): void {
    if (this.#unwritten === '') setImmediate(() => this.#flushQuietly());
    this.#unwritten += `${JSON.stringify(entry)}\n`;
    if (this.#failure) throw this.#failure;
    if (++this.#lines >= this.#compactAt)
      this.#compactAt = LINES_BEFORE_COMPACTING + this.#lines + 2 * this.close().length;
  }

  /** A failure surfaces at the next note, where it can stop the run. */
  #flushQuietly(): void {
    try {
      this.#flush();
    } catch (error) {
      this.#failure = new UsageError(`Cannot write ${this.#path}: ${messageOf(error)}`);
    }
  }

  #flush(): void {
    if (this.#unwritten === '') return;
    if (this.#file === undefined) {
      // An earlier run's last line may be cut short.
      this.#rewrite(this.#read());
      this.#file = openSync(this.#path, 'a');
    }
    writeSync(this.#file, this.#unwritten);
    this.#unwritten = '';
  }

  /** Only for its owner's eyes, since an address can be a secret, as a session's is. */
  #rewrite(entries: readonly Created[]): void {
    writeFileSync(`${this.#path}.new`, HEAD + entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''), {
      mode: 0o600,
    });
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
