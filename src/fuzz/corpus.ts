import type { Knowledge } from '../learn/knowledge.ts';
import { keep } from '../learn/pools.ts';
import type { Step } from '../scenario/scenario.ts';
import { pickSteps, withSources } from '../scenario/slice.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Random } from '../values/random.ts';
import { shapingWrites } from './prepare.ts';

const MOST_ENTRIES = 400;
const MOST_STEPS = 16;
const LARGEST_REQUEST = 4000;

interface Entry {
  readonly steps: readonly Step[];
  readonly cost: number;
  uses: number;
}

/** Short scenarios that ended in a new answer, kept to be grown. */
export class Corpus {
  readonly #entries: Entry[] = [];

  constructor(readonly knowledge: Knowledge) {}

  add(visit: Visit, trace: Trace, random: Random): void {
    const { target, body } = visit.exchange.request;
    if (visit.index === 0 || visit.status === 0 || target.length + (body?.length ?? 0) > LARGEST_REQUEST) return;
    const indexes = withSources(
      trace.steps,
      [...shapingWrites(visit, trace).slice(-6), visit].map(({ index }) => index),
    );
    if (indexes.length === 1 || indexes.length > MOST_STEPS) return;
    const cost =
      this.knowledge.costOf(indexes.map((index) => (trace.visits[index] as Visit).endpoint)) / indexes.length;
    keep(this.#entries, { steps: pickSteps(trace.steps, indexes), cost, uses: 0 }, MOST_ENTRIES, random);
  }

  /** Prefers the deep, the quick and the little used. */
  pick(random: Random): readonly Step[] | undefined {
    const entry = random.weighted(this.#entries, ({ steps, cost, uses }) => steps.length / cost / (1 + uses) ** 2);
    if (entry) entry.uses++;
    return entry?.steps;
  }
}
