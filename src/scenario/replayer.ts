import { stringifyJson } from '../api/json.ts';
import type { SoloGate } from '../http/solo-gate.ts';
import type { Runner } from './runner.ts';
import type { Step } from './scenario.ts';
import { Trace } from './trace.ts';
import type { Visit } from './visit.ts';

export interface Replay {
  readonly trace: Trace;
  /** Undefined when a step could not be sent. */
  readonly last: Visit | undefined;
}

/** Runs variants of one scenario, one after the other. */
export class Replayer {
  #kept: { readonly trace: Trace; setUp: string | undefined } | undefined;

  constructor(
    readonly runner: Runner,
    readonly solo: SoloGate,
  ) {}

  /** Set-up is the dear part, so variants that differ only in the last step share it while it stays unchanged. */
  async attempt(steps: readonly Step[]): Promise<Replay> {
    const setUp = stringifyJson(steps.slice(0, -1));
    const isReady = this.#kept?.setUp === setUp;
    const kept = isReady && this.#kept ? this.#kept : await this.#startOver();
    const { trace } = kept;
    const last = await this.runner.performAll(isReady ? steps.slice(-1) : steps, trace);
    const isSpoilt = last?.isWrite && last.succeeded && last.endpoint.role !== 'create';
    kept.setUp = last && !isSpoilt ? setUp : undefined;
    return { trace, last };
  }

  /** Runs the steps from scratch while no other scenario sends anything. */
  async alone(steps: readonly Step[], aroundLast?: (send: () => Promise<unknown>) => Promise<void>): Promise<Replay> {
    const { trace } = await this.#startOver();
    return this.solo.alone(async () => {
      trace.alone = true;
      try {
        await this.runner.performAll(steps.slice(0, -1), trace);
        const send = (): Promise<unknown> => this.runner.performAll(steps.slice(-1), trace);
        if (trace.visits.length === steps.length - 1) await (aroundLast ? aroundLast(send) : send());
        return { trace, last: trace.visits[steps.length - 1] };
      } finally {
        trace.alone = false;
      }
    });
  }

  async tidy(): Promise<void> {
    const trace = this.#kept?.trace;
    this.#kept = undefined;
    if (trace) await this.runner.tidier.tidy(trace);
  }

  async #startOver(): Promise<{ readonly trace: Trace; setUp: string | undefined }> {
    await this.tidy();
    this.#kept = { trace: new Trace(), setUp: undefined };
    return this.#kept;
  }
}
