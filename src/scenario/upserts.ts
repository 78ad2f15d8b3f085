import type { Endpoint } from '../api/endpoints.ts';
import { namesSomethingNew, showSameThing } from './proof-of-creation.ts';
import type { Trace } from './trace.ts';
import type { Visit } from './visit.ts';

/** Any success of a create, even a 201, may mean "this was there already". Sending it twice finds out. */
export class Upserts {
  readonly #trials = new Map<Endpoint, Promise<void>>();
  readonly #verdicts = new Map<Endpoint, boolean>();

  /** `resend` sends the very same request outside the scenario, and has `judge` hear the answer before anything else. */
  constructor(readonly resend: (creation: Visit, trace: Trace, judge: (twin: Visit) => void) => Promise<void>) {}

  isUpsert(creator: Endpoint): boolean {
    return this.#verdicts.get(creator) === true;
  }

  async isSurelyNew(creation: Visit, trace: Trace): Promise<boolean> {
    const { endpoint } = creation;
    if (this.#verdicts.get(endpoint) === false || namesSomethingNew(creation, trace)) return true;
    if (!this.#trials.has(endpoint)) {
      const judge = (twin: Visit): void => {
        if (twin.succeeded || twin.outcome === 'refused')
          this.#verdicts.set(endpoint, twin.succeeded && showSameThing(creation, twin));
        else this.#trials.delete(endpoint);
      };
      this.#trials.set(endpoint, this.resend(creation, trace, judge));
    }
    await this.#trials.get(endpoint);
    return this.#verdicts.get(endpoint) === false;
  }
}
