import { type Budget, BudgetSpent } from '../../http/budget.ts';
import type { Concurrency } from '../../http/concurrency.ts';

/** From this share of the run on, replays take what they need. */
const LATE = 0.85;

/** Shares the run between the search and the replays: faults may take half of it, and warnings a sixth. */
export class LeadQueue<T extends { readonly isFault: boolean }> {
  readonly #faults: T[] = [];
  readonly #warnings: T[] = [];
  readonly #postponed = new WeakSet<T>();
  #working = 0;
  /** What replays have taken, in the unit of `#used`. */
  #spent = 0;

  constructor(
    readonly budget: Budget,
    readonly concurrency: Concurrency,
  ) {}

  get isDue(): boolean {
    const isLate = this.budget.usedShare > LATE;
    if (!isLate && this.#working >= Math.ceil(this.concurrency.limit / 2)) return false;
    if (this.#faults.length > 0) return isLate || this.#spent < this.#used / 2;
    return this.#warnings.length > 0 && (isLate || this.#spent < this.#used / 6);
  }

  /** A scenario should end early to make room. */
  get isUrgent(): boolean {
    return this.#working === 0 && this.budget.usedShare > LATE && this.isDue;
  }

  add(lead: T): void {
    (lead.isFault ? this.#faults : this.#warnings).push(lead);
  }

  async workOnNext(work: (lead: T) => Promise<void>): Promise<void> {
    const lead = this.#faults.shift() ?? this.#warnings.shift();
    if (lead === undefined) return;
    const before = this.#used;
    this.#working++;
    try {
      await work(lead);
    } catch (error) {
      // Other scenarios' clean-up may yet free enough of the budget.
      if (error instanceof BudgetSpent && !this.#postponed.has(lead)) this.add(lead);
      this.#postponed.add(lead);
      throw error;
    } finally {
      this.#spent += (this.#used - before) / Math.sqrt(this.concurrency.limit);
      this.#working--;
    }
  }

  get #used(): number {
    return this.budget.countsRequests ? this.budget.sent : this.budget.elapsed;
  }
}
