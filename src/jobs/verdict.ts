import { checkNamed } from '../checks/checks.ts';
import type { Base } from '../http/base-url.ts';
import type { Finding } from '../scenario/finding.ts';
import type { Replay } from '../scenario/replayer.ts';
import { statusIsOneOf } from '../scenario/scenario.ts';
import type { Visit } from '../scenario/visit.ts';

export interface Verdict {
  /** `inconclusive` means that the steps did not get as far as the fault. */
  readonly verdict: 'repeats' | 'gone' | 'inconclusive';
  /** Why it is inconclusive. */
  readonly reason?: string;
}

export function verdictOn(finding: Finding, { trace, last }: Replay, base: Base): Verdict {
  const check = checkNamed(finding.check);
  const suspicions = last ? check.judge(last, trace, base.pathOf(last.endpoint.operation)) : [];
  // Any 5xx breaks the expectation, even if its wording has changed.
  if (suspicions.some(({ cause }) => cause === finding.cause || check.id === 'server-error'))
    return { verdict: 'repeats' };
  const astray = trace.visits.find((visit) => (visit === last ? wasTurnedAway(visit, finding) : !wentAsBefore(visit)));
  // The fix for storing invalid input is to refuse it.
  const isRefusedNow = astray?.step.call.operation === finding.operation && [400, 409, 422].includes(astray.status);
  if (astray ? isRefusedNow && check.id === 'invalid-input-stored' : last) return { verdict: 'gone' };
  const reason = astray
    ? `step ${astray.index + 1}, ${astray.step.call.operation}, answered ${astray.status || 'nothing'}`
    : `step ${trace.visits.length + 1} was not sent: it lacks a value from an earlier step, or needs --disposable`;
  return { verdict: 'inconclusive', reason };
}

function wentAsBefore({ step, status }: Visit): boolean {
  return (step.expect ?? []).every((each) => each.kind !== 'status' || statusIsOneOf(status, each.oneOf));
}

/** Whether the request did not even reach the operation. */
function wasTurnedAway({ status, index, endpoint }: Visit, { steps }: Finding): boolean {
  const isUnrouted = status === 405 || (status === 404 && endpoint.route.stops.length === 0);
  return status !== steps[index]?.response?.status && (isUnrouted || [0, 401, 403, 429].includes(status));
}
