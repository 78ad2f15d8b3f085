const CEILING = 64;
const MOST_WHILE_STALLED = 6;
/** Below this many milliseconds of waiting in the server's queue, more requests at once do no harm. */
const HARMLESS_DELAY = 8;

/** How many scenarios should run at once: more while answers stay quick, fewer once requests only queue up. */
export class Concurrency {
  limit: number;
  /** For each kind of request, about the time that it takes on an idle server. */
  readonly #quickest = new Map<string, number>();
  /** Until growth first stops paying, the limit grows in leaps. */
  #isStarting = true;
  #hasHeard = true;
  #count = 0;
  #taken = 0;
  #needed = 0;

  /** `interval` is the least time between two requests. */
  constructor(
    readonly interval: number,
    readonly ceiling: number = CEILING,
  ) {
    this.limit = Math.min(ceiling, interval > 0 ? 1 : 2);
  }

  observe(kind: string, duration: number): void {
    // The floor creeps up, since a server slows down as its data grows.
    const quickest = Math.min(duration, (this.#quickest.get(kind) ?? duration) * 1.02);
    this.#quickest.set(kind, quickest);
    this.#taken += duration;
    this.#needed += quickest;
    this.#hasHeard = true;
    if (++this.#count < (this.#isStarting ? 2 : 8) * this.limit) return;
    const delay = (this.#taken - this.#needed) / this.#count;
    const stretch = this.#taken / this.#needed;
    const fillsTheRate = (this.limit - 0.5) * this.interval > this.#taken / this.#count;
    if (fillsTheRate) this.#moveTo(this.limit);
    else if (delay < HARMLESS_DELAY || stretch < 1.8)
      this.#moveTo(this.#isStarting ? Math.ceil(this.limit * 1.5) : this.limit + 1);
    else if (stretch > 3) this.#moveTo(Math.max(this.limit - 1, Math.min(this.limit, 2)));
    else this.#moveTo(this.limit);
  }

  /** Makes room for one more scenario if no answer has come since the last call. */
  growIfStalled(): void {
    if (!this.#hasHeard && this.interval === 0 && this.limit < MOST_WHILE_STALLED) this.#moveTo(this.limit + 1);
    this.#hasHeard = false;
  }

  /** The server is overloaded, or says so. */
  backOff(): void {
    this.#moveTo(Math.ceil(this.limit / 2));
  }

  #moveTo(limit: number): void {
    if (limit <= this.limit) this.#isStarting = false;
    this.limit = Math.min(limit, this.ceiling);
    this.#count = this.#taken = this.#needed = 0;
  }
}
