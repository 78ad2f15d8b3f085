import { stringifyJson } from '../api/json.ts';
import type { Operation } from '../api/operation.ts';
import { shortened } from '../api/words.ts';
import type { Severity } from '../scenario/finding.ts';
import type { Expectation } from '../scenario/scenario.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';

/** What a check holds against the last visit of a trace, before any replay. */
export interface Suspicion {
  /** What tells it from other findings of its check. */
  readonly cause: string;
  readonly message: string;
  readonly expectation: Expectation;
  /** The visit at fault, where that is an earlier one. */
  readonly culprit?: Visit;
  /** Other earlier visits that the evidence rests on. */
  readonly witnesses?: readonly Visit[];
  /** The answer gives no cause, so only the triggering input can tell two apart. */
  readonly mute?: boolean;
  /** A correct API could do this too, so it is at most a warning. */
  readonly doubtful?: boolean;
  /** A passing outage looks the same, so it counts only if it repeats after a while. */
  readonly mayPass?: boolean;
}

export interface Check {
  readonly id: string;
  readonly severity: Severity;
  /** The cause is a place in the schema, reported once however many operations share it. */
  readonly oncePerPlace?: boolean;
  /** Load or another scenario can produce the same symptom, so it counts only if it repeats alone. */
  readonly mustRepeat?: boolean;
  /** Milliseconds to give an eventually consistent API before the last step of a replay. */
  readonly settlingTime?: number;
  /** Replays are slow or harmful, so there is only one. */
  readonly isCostly?: boolean;
  /** Every cause that it can give for the operation. Once all are found, it has nothing more to say there. */
  causesFor?(operation: Operation): readonly string[];
  /** Does no I/O. `basePath` is what precedes the operation's path in the request. */
  judge(visit: Visit, trace: Trace, basePath: string): readonly Suspicion[];
}

export const NOTHING: readonly Suspicion[] = [];

/** A value as a message shows it. */
export function quoted(value: unknown): string {
  return shortened(stringifyJson(value), 60);
}
