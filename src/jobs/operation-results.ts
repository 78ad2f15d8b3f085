import type { Endpoint } from '../api/endpoints.ts';
import type { User } from '../http/auth/user.ts';
import type { Profile } from '../learn/profile.ts';
import type { Objection } from '../scenario/guard/guard.ts';
import type { OperationResult } from '../scenario/run-result.ts';

/** `objection` is what keeps every call of the operation from being sent, if anything does. */
export function operationResult(
  profile: Profile,
  objection: Objection | undefined,
  users: readonly User[],
): OperationResult {
  const { endpoint, requests, successes, usualRefusal, objections, attempts, lastObjection } = profile;
  const statuses = Object.fromEntries(
    [...profile.statuses].map(([status, count]) => [status === 0 ? 'none' : status, count]),
  );
  const result = { id: endpoint.operation.id, requests, statuses, succeeded: successes > 0 };
  if (successes > 0) return result;
  // Calls to made-up ids are let through, but can only ever be answered "not found".
  const isKeptOff = usualRefusal ? usualRefusal.status === 404 && objections > attempts / 4 : !profile.statuses.has(0);
  const skipped = objection?.reason ?? (isKeptOff ? lastObjection : undefined);
  if (skipped === 'unsafe' || skipped === 'lock-out') return { ...result, skipped };
  if (usualRefusal === undefined) {
    return requests === 0
      ? { ...result, reason: 'was not called', advice: 'Give the run more time or requests.' }
      : { ...result, reason: 'gave no answer to an ordinary call', advice: 'See the findings.' };
  }
  const { status, message } = usualRefusal;
  return { ...result, reason: `${status} ${message}`.trim(), advice: adviceOn(status, endpoint, users) };
}

function adviceOn(status: number, { route }: Endpoint, users: readonly User[]): string {
  if (status === 401 || status === 403) {
    return users.some(({ hasCredentials }) => hasCredentials)
      ? 'Add a user with the rights for it, with --auth.'
      : 'Give credentials with --header or --auth.';
  }
  if (status === 404 || status === 410) {
    return route.stops.length > 0
      ? 'Name an existing resource with --fixture, or give ids with --dictionary.'
      : 'Check that the API serves this path under the base path of --base.';
  }
  if (status === 405 || status === 501) return 'The API does not offer this operation; leave it out with a filter.';
  if (status === 429) return 'Slow down with --rate-per-minute.';
  if (status >= 500) return 'Fix the fault that it shows.';
  if (status < 400) return 'Redirects are not followed; check --base and the credentials.';
  return 'Give values that it accepts with --dictionary, or as examples in the schema.';
}

/** Why a run without faults must still not pass, if it tested nothing. */
export function testedNothing(profiles: readonly Profile[], users: readonly User[]): string | undefined {
  const called = profiles.filter(({ requests }) => requests > 0);
  if (called.length === 0) return 'The run ended before any operation had answered.';
  const secured = called.filter(({ endpoint }) => endpoint.operation.secured);
  const isRefused = ({ successes, statuses }: Profile): boolean => successes === 0 && statuses.has(401);
  if (
    users.some(({ hasCredentials }) => hasCredentials) &&
    secured.length > 0 &&
    secured.every(({ successes }) => successes === 0) &&
    secured.some(isRefused)
  ) {
    return 'The API refused the credentials: operations that need them answered 401, and none succeeded.';
  }
  if (called.some(({ successes }) => successes > 0)) return undefined;
  const { endpoint, usualRefusal } = called.find((profile) => profile.usualRefusal) ?? (called[0] as Profile);
  if (usualRefusal === undefined) return `No operation succeeded. ${endpoint.operation.id} gave no answer.`;
  const { status, message } = usualRefusal;
  return `No operation succeeded. ${endpoint.operation.id} answered ${`${status} ${message}`.trim()}. ${adviceOn(status, endpoint, users)}`;
}
