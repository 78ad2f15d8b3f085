import { createHash } from 'node:crypto';
import type { Scalar } from '../api/json.ts';
import type { Expectation, Scenario } from './scenario.ts';

/** A fault is the API's error and fails a run; a warning is a doubt about the schema or about etiquette. */
export type Severity = 'fault' | 'warning';

/** A body that is not UTF-8 text is in `bodyBase64`. Long bodies are cut. */
interface ShownMessage {
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly bodyBase64?: string;
}

/** A step as it happened, without credentials. */
export interface ShownStep {
  readonly request: ShownMessage & { readonly method: string; readonly url: string };
  readonly response: (ShownMessage & { readonly status: number }) | null;
  /** Why there was no response. */
  readonly failure?: string;
  /** The values of the step's holes, by their pointers into its inputs. */
  readonly holes: Readonly<Record<string, Scalar>>;
}

export interface Finding {
  /** The same in every run that finds the same thing. */
  readonly id: string;
  readonly check: string;
  readonly severity: Severity;
  readonly operation: string;
  readonly message: string;
  /** What tells it from others of its check: an error's signature, a place in the schema, or the triggering inputs. */
  readonly cause: string;
  /** What the last step violates. */
  readonly expectation: Expectation;
  /** Whether it happened again when replayed alone; null when the run ended before that. */
  readonly repeats: boolean | null;
  readonly occurrences: number;
  /** Seconds into the run. */
  readonly foundAt: number;
  /** The error that the API logged during the replay. */
  readonly serverLog?: string;
  readonly scenario: Scenario;
  readonly steps: readonly ShownStep[];
}

export function findingId(identity: string): string {
  return createHash('sha256').update(identity).digest('hex').slice(0, 10);
}
