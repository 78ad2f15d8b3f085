import type { Finding } from '../scenario/finding.ts';

export interface Progress {
  readonly seconds: number;
  readonly requests: number;
  /** The operations that have succeeded, out of all that are tested. */
  readonly reached: number;
  readonly operations: number;
  readonly faults: number;
  readonly warnings: number;
}

/** What a run tells its listener. No event holds a secret. */
export type FuzzEvent =
  | {
      readonly type: 'started';
      readonly title: string;
      readonly base: string;
      readonly operations: number;
      readonly seed: number;
    }
  | { readonly type: 'notice'; readonly message: string }
  | ({ readonly type: 'progress' } & Progress)
  | { readonly type: 'finding'; readonly finding: Finding };

export interface Controls {
  /** Ends the search early. The run still cleans up, writes what it found, and resolves. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: FuzzEvent) => void;
  /** When `maxTime` began to count, on the clock of `performance.now()`. The default is the call. */
  readonly startedAt?: number;
}
