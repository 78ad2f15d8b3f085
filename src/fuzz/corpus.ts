import { keep } from '../learn/pools.ts';
import type { Step } from '../scenario/scenario.ts';
import { sliceSteps } from '../scenario/slice.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Random } from '../values/random.ts';
import { shapingWrites } from './prepare.ts';

const MOST_ENTRIES = 400;
const MOST_STEPS = 16;
const LARGEST_REQUEST = 4000;

interface Entry {
  readonly steps: readonly Step[];
  uses: number;
}

/** Short scenarios that ended in a new answer, kept to be grown. */
export class Corpus {
  readonly #entries: Entry[] = [];

  add(visit: Visit, trace: Trace, random: Random): void {
    const { target, body } = visit.exchange.request;
    if (visit.index === 0 || visit.status === 0 || target.length + (body?.length ?? 0) > LARGEST_REQUEST) return;
    const steps = sliceSteps(
      trace.steps,
      [...shapingWrites(visit, trace).slice(-6), visit].map(({ index }) => index),
    );
    if (steps.length > 1 && steps.length <= MOST_STEPS) keep(this.#entries, { steps, uses: 0 }, MOST_ENTRIES, random);
  }

  /** Prefers the deep and the little used. */
  pick(random: Random): readonly Step[] | undefined {
    const entry = random.weighted(this.#entries, ({ steps, uses }) => steps.length / (1 + uses) ** 2);
    if (entry) entry.uses++;
    return entry?.steps;
  }
}
