import { setTimeout as sleep } from 'node:timers/promises';
import type { WireResponse } from './exchange.ts';

const FIRST_BACKOFF = 250;
const LONGEST_BACKOFF = 8000;

/** Decides when the next request may leave: evenly at the stated rate, and never while the API asks for a pause. */
export class Pacer {
  /** The least time between two requests, in milliseconds. */
  readonly interval: number;
  #nextAt = 0;
  #pausedUntil = 0;
  #backoff = FIRST_BACKOFF;
  #line: Promise<unknown> = Promise.resolve();

  constructor(ratePerMinute: number | undefined) {
    this.interval = ratePerMinute ? 60_000 / ratePerMinute : 0;
  }

  /** When the pause that the API asked for ends. */
  get pausedUntil(): number {
    return this.#pausedUntil;
  }

  get mustWait(): boolean {
    return this.interval > 0 || (this.#pausedUntil > 0 && performance.now() < this.#pausedUntil);
  }

  /** Resolves to false when the turn would come after `deadline()`, which may move closer meanwhile. */
  turn(deadline: () => number): Promise<boolean> {
    const turn = this.#line.then(() => this.#awaitSlot(deadline));
    this.#line = turn;
    return turn;
  }

  /** Pauses all requests when the response asks for that, and says whether it did. */
  heed({ status, headers }: WireResponse): boolean {
    if (status !== 429 && (status !== 503 || headers['retry-after'] === undefined)) {
      this.#backoff = FIRST_BACKOFF;
      return false;
    }
    const now = performance.now();
    const asked = retryDelay(headers['retry-after']);
    // Answers to requests that were already under way do not lengthen a pause.
    if (!asked && now < this.#pausedUntil) return true;
    this.#pausedUntil = Math.max(this.#pausedUntil, now + (asked || this.#backoff));
    this.#backoff = Math.min(this.#backoff * 2, LONGEST_BACKOFF);
    return true;
  }

  async #awaitSlot(deadline: () => number): Promise<boolean> {
    for (;;) {
      const now = performance.now();
      const slot = Math.max(this.#nextAt, this.#pausedUntil);
      if (Math.max(slot, now) > deadline()) return false;
      if (slot <= now) {
        // A timer that fires late must not slow the rate, but idle time earns no burst.
        this.#nextAt = (now - slot < 4 ? slot : now) + this.interval;
        return true;
      }
      await sleep(Math.min(Math.ceil(slot - now), 200));
    }
  }
}

function retryDelay(header: string | undefined): number | undefined {
  if (header === undefined) return undefined;
  const delay = /^\s*\d+(\.\d+)?\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(delay, 0);
}
