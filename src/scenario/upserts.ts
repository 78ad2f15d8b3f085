import type { Endpoint } from '../api/endpoints.ts';
import { leavesOf } from './leaves.ts';
import { namesSomethingNew, showSameThing } from './proof-of-creation.ts';
import type { Trace } from './trace.ts';
import type { Visit } from './visit.ts';

/** After this many sets of inputs have each made two things, an operation is taken to always create. */
const ENOUGH_TRIALS = 20;

/** Any success of a create, even a 201, may mean "this was there already". Sending it twice finds out. */
export class Upserts {
  readonly #upserts = new Set<Endpoint>();
  /** The key may be an optional input, so each set of inputs has its own trial. */
  readonly #proven = new Map<Endpoint, Set<string>>();

  /** `resend` sends the very same request outside the scenario, and has `judge` hear the answer before anything else. */
  constructor(readonly resend: (creation: Visit, trace: Trace, judge: (twin: Visit) => void) => Promise<void>) {}

  isUpsert(creator: Endpoint): boolean {
    return this.#upserts.has(creator);
  }

  async isSurelyNew(creation: Visit, trace: Trace): Promise<boolean> {
    const { endpoint } = creation;
    const proven = this.#proven.get(endpoint) ?? new Set();
    this.#proven.set(endpoint, proven);
    if (namesSomethingNew(creation, trace)) return true;
    if (this.isUpsert(endpoint)) return false;
    // With no address there is nothing to delete by mistake, and a twin would only be more litter.
    if (endpoint.creates.length === 0) return creation.status === 201;
    const inputs = [...new Set(leavesOf(creation.inputs).map(({ name }) => name))].join();
    if (proven.has(inputs) || proven.size >= ENOUGH_TRIALS) return true;
    await this.resend(creation, trace, (twin) => {
      if (twin.succeeded && showSameThing(creation, twin)) this.#upserts.add(endpoint);
      else if (twin.succeeded || twin.outcome === 'refused') proven.add(inputs);
    });
    return proven.has(inputs) && !this.isUpsert(endpoint);
  }
}
