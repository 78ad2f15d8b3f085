import type { Endpoint } from '../api/endpoints.ts';
import type { Call } from '../http/call.ts';
import type { DraftOptions } from '../learn/draft.ts';
import type { Form } from '../learn/profile.ts';
import type { Instance } from './instances.ts';

/** How a strategy wants one call made. Whatever it leaves open, the bandits decide. */
export interface Intent extends DraftOptions {
  readonly form?: Form;
  /** Instances that the path must lead through, where it has their resource. */
  readonly pinned?: readonly Instance[];
  /** For an operation that can create its item: use a new address. */
  readonly createsItem?: boolean;
  /** Writes to make on the resource first, in place of those that have been learnt. */
  readonly preparation?: readonly Endpoint[];
  /** Spoils the finished call. Nothing is then learnt about the choices behind it. */
  readonly tamper?: (call: Call) => Call | undefined;
  /** The operations that are waiting for this one's result, outermost first. */
  readonly callers?: readonly Endpoint[];
}
