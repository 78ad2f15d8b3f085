import { ApiDied } from './liveness.ts';

const OPERATIONS = 4;
const TIMEOUTS_IN_A_ROW = 3;

/** Notices a server that still answers reads, but has stopped answering every write, as a stuck database makes it. */
export class DeadlockWatch {
  readonly #hanging = new Set<string>();
  #since = 0;

  constructor(readonly timeout: number) {}

  writeSucceeded(): void {
    if (this.#hanging.size > 0) this.#hanging.clear();
  }

  /** Throws once that has gone on for too long to be mere load. */
  writeTimedOut(operationId: string): void {
    if (this.#hanging.size === 0) this.#since = performance.now();
    this.#hanging.add(operationId);
    if (this.#hanging.size >= OPERATIONS && performance.now() - this.#since > (TIMEOUTS_IN_A_ROW - 1) * this.timeout) {
      throw new ApiDied('The API stopped answering writes and did not recover.');
    }
  }
}
