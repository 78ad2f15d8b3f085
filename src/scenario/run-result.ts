import type { Problem } from '../api/operation.ts';
import type { CredentialReference } from '../http/auth/credential-reference.ts';
import type { Finding } from './finding.ts';

export interface OperationResult {
  readonly id: string;
  readonly requests: number;
  /** How often each status came back; `none` counts requests without an answer. */
  readonly statuses: Readonly<Record<string, number>>;
  readonly succeeded: boolean;
  /** Set when it was never sent because it could change existing data, or end the run's own access. */
  readonly skipped?: 'unsafe' | 'lock-out';
  /** For one that never succeeded: the API's usual answer, and what the user can do. */
  readonly reason?: string;
  readonly advice?: string;
}

/** All that the reports need. It holds no secret. */
export interface RunResult {
  readonly title: string;
  /** The `--base` that leads to the same addresses again. */
  readonly base: string;
  readonly seed: number;
  readonly nonce: number;
  readonly startedAt: string;
  readonly seconds: number;
  readonly requests: number;
  readonly ending: 'finished' | 'interrupted' | 'api-died' | 'could-not-run';
  /** Why it could not run. */
  readonly error?: string;
  readonly disposable: boolean;
  readonly insecure: boolean;
  readonly fixtures: readonly string[];
  /** For each user, the environment variables that stand for the credentials in a curl command. */
  readonly credentials: Readonly<Record<string, readonly CredentialReference[]>>;
  readonly operations: readonly OperationResult[];
  readonly findings: readonly Finding[];
  readonly problems: readonly Problem[];
  /** What is still in the API: `apispar clean` can try the first kind again, while the second has no delete. */
  readonly leftovers: { readonly deletable: number; readonly undeletable: number };
}
