import { messageOf } from '../api/usage-error.ts';
import { ApiDied } from '../http/liveness.ts';
import type { RunResult } from '../scenario/run-result.ts';

export type Ending = Pick<RunResult, 'ending' | 'error'>;

export interface Circumstances {
  /** Whatever stopped the search early. */
  readonly failure: unknown;
  readonly hasFaults: boolean;
  readonly wasInterrupted: boolean;
  /** Why the run counts as having tested nothing, if it does. */
  readonly emptiness: string | undefined;
}

/** A run may pass only if it really tested the API, but faults speak for themselves. */
export function endingOf({ failure, hasFaults, wasInterrupted, emptiness }: Circumstances): Ending {
  if (failure instanceof ApiDied) return { ending: 'api-died', error: hasFaults ? undefined : failure.message };
  if (failure !== undefined) return { ending: 'could-not-run', error: messageOf(failure) };
  if (emptiness !== undefined && !hasFaults) return { ending: 'could-not-run', error: emptiness };
  return { ending: wasInterrupted ? 'interrupted' : 'finished' };
}
