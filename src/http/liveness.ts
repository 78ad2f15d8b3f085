import { setTimeout as sleep } from 'node:timers/promises';
import type { Exchange } from './exchange.ts';

const RESTART_WAIT = 10_000;
const PROBE_TIMEOUT = 3000;
/** A dying process may close its connections a moment before its port. */
const DYING_TIME = 30;

/** Thrown once the API has stopped answering and has not come back. */
export class ApiDied extends Error {}

/** Finds out whether a server that failed one request still answers others, and waits for it to come back if not. */
export class Liveness {
  /** Pending while the server is down; rejects with ApiDied if it stays down. */
  outage: Promise<void> | undefined;
  readonly #probe: (timeout: number) => Promise<Exchange>;
  #check: Promise<boolean> | undefined;

  constructor(probe: (timeout: number) => Promise<Exchange>) {
    this.#probe = probe;
  }

  isAlive(): Promise<boolean> {
    if (this.outage) return Promise.resolve(false);
    this.#check ??= this.#checkOnce().finally(() => {
      this.#check = undefined;
    });
    return this.#check;
  }

  async #checkOnce(): Promise<boolean> {
    await sleep(DYING_TIME);
    if (await this.#answers()) return true;
    this.outage = this.#awaitRestart();
    // Whoever sends next gets the rejection; nobody may be waiting yet.
    this.outage.catch(() => {});
    return false;
  }

  async #awaitRestart(): Promise<void> {
    const giveUpAt = performance.now() + RESTART_WAIT;
    while (performance.now() < giveUpAt) {
      await sleep(250);
      // Running out of budget while the server is down still means that it died.
      const answers = await this.#answers().catch(() => undefined);
      if (answers === undefined) break;
      if (answers) {
        this.outage = undefined;
        return;
      }
    }
    throw new ApiDied('The API stopped answering and did not come back.');
  }

  async #answers(): Promise<boolean> {
    return (await this.#probe(PROBE_TIMEOUT)).response !== undefined;
  }
}
