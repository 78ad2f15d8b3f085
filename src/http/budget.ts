/** Thrown in place of sending a request that the run can no longer afford. */
export class BudgetSpent extends Error {}

export interface Limits {
  /** On the clock of `performance.now()`. */
  readonly startedAt?: number;
  readonly milliseconds?: number;
  readonly maxRequests?: number;
}

/** The time and the requests that a run may use, with enough of both held back for the clean-up. */
export class Budget {
  sent = 0;
  underWay = 0;
  /** The requests that the clean-up still needs. */
  owed = 0;
  /** What one of them is expected to take, in milliseconds. */
  tidyingTime = 0;
  /** The whole run's time, in milliseconds. */
  readonly length: number;
  readonly #startedAt: number;
  readonly #maxRequests: number;
  readonly #margin: number;
  #deadline: number;
  #onlyTidying = false;

  constructor({ startedAt = performance.now(), milliseconds = Infinity, maxRequests = Infinity }: Limits) {
    this.#startedAt = startedAt;
    this.length = milliseconds;
    this.#maxRequests = maxRequests;
    this.#margin = Math.min(milliseconds / 50, 1500);
    // The results must be written within the time as well.
    this.#deadline = startedAt + milliseconds - Math.min(milliseconds / 30, 500);
  }

  get elapsed(): number {
    return performance.now() - this.#startedAt;
  }

  /** With a limit on requests, nothing that the search decides may depend on the clock, or a seed would not repeat. */
  get countsRequests(): boolean {
    return this.#maxRequests !== Infinity;
  }

  /** From 0 to 1. */
  get usedShare(): number {
    const ofTime = this.elapsed / this.length;
    return this.countsRequests && ofTime < 0.85 ? this.sent / this.#maxRequests : ofTime;
  }

  /** Whether there is room beyond the reserve. Cleaning up frees some, so it may become true again. */
  get hasRoom(): boolean {
    return this.#hasRoomAt(performance.now(), false);
  }

  deadlineFor(tidying: boolean): number {
    if (tidying) return this.#deadline;
    return this.#onlyTidying ? 0 : this.#deadline - this.#margin - 1.5 * this.owed * this.tidyingTime;
  }

  /** Counts one request, and gives the time that it may take. */
  spend(tidying: boolean, timeout: number): number {
    const now = performance.now();
    const deadline = this.deadlineFor(tidying);
    if (!this.#hasRoomAt(now, tidying)) throw new BudgetSpent();
    this.sent++;
    const left = (deadline + this.#deadline) / 2 - now;
    // Node keeps a list for each length of timer, so round lengths are much cheaper.
    return left >= timeout ? timeout : left < 200 ? left : Math.floor(left / 100) * 100;
  }

  /** Ends the search now, and leaves the clean-up at most this long. */
  windDown(milliseconds: number): void {
    this.#onlyTidying = true;
    this.#deadline = Math.min(this.#deadline, performance.now() + milliseconds);
  }

  #hasRoomAt(now: number, tidying: boolean): boolean {
    // A refused delete is followed by a read and a second try, and any request under way may create one more thing.
    const reserved = tidying || this.sent === 0 ? 0 : 3 * (this.owed + this.underWay + 1);
    return now < this.deadlineFor(tidying) && this.sent + reserved < this.#maxRequests;
  }
}
