import { open, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UsageError } from '../../api/usage-error.ts';

const MOST_BYTES = 512 * 1024;
/** Servers often write their log a moment after they answer. */
const FLUSH_TIME = 60;

/** The log file of the API under test. */
export class ServerLog {
  private constructor(readonly path: string) {}

  static async at(path: string): Promise<ServerLog> {
    const log = new ServerLog(path);
    await log.#readFrom(0).catch((error: unknown) => {
      throw new UsageError(`Cannot read the server log ${path}: ${messageOf(error)}`);
    });
    return log;
  }

  /** What the server logs while `work` runs; nothing if the file is being rotated. */
  async during(work: () => Promise<unknown>): Promise<string> {
    await sleep(FLUSH_TIME);
    const before = await stat(this.path).catch(() => undefined);
    await work();
    await sleep(FLUSH_TIME);
    return this.#readFrom(before?.size ?? 0).catch(() => '');
  }

  async #readFrom(position: number): Promise<string> {
    const file = await open(this.path);
    try {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(MOST_BYTES), 0, MOST_BYTES, position);
      return buffer.toString('utf8', 0, bytesRead);
    } finally {
      await file.close();
    }
  }
}
