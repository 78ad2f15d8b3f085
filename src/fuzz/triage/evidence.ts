import type { Check, Suspicion } from '../../checks/check.ts';
import type { Secrets } from '../../http/secrets.ts';
import type { Finding } from '../../scenario/finding.ts';
import type { Expectation } from '../../scenario/scenario.ts';
import { showStep } from '../../scenario/shown-step.ts';
import { isReference, pickSteps } from '../../scenario/slice.ts';
import type { Trace } from '../../scenario/trace.ts';
import type { Visit } from '../../scenario/visit.ts';

export interface Sighting {
  readonly check: Check;
  readonly suspicion: Suspicion;
  readonly trace: Trace;
  /** The visits to show, which must include all that they take values from. The last is the one that was judged. */
  readonly indexes: readonly number[];
}

export function operationOf(suspicion: Suspicion, visit: Visit): string {
  return (suspicion.culprit ?? visit).endpoint.operation.id;
}

/** Writes down what a trace showed, as a finding that holds no reference to the trace. */
export function writeDown(
  { check, suspicion, trace, indexes }: Sighting,
  repeats: Finding['repeats'],
  context: { readonly origin: string; readonly secrets: Secrets; readonly seconds: number },
): Omit<Finding, 'id'> {
  const visits = indexes.map((index) => trace.visits[index] as Visit);
  const expectation = renumbered(suspicion.expectation, indexes);
  const steps = pickSteps(trace.steps, indexes).map((step, index) => {
    const { succeeded, status } = visits[index] as Visit;
    const asSeen: Expectation = { kind: 'status', oneOf: [succeeded ? '2XX' : String(status)] };
    return { ...step, expect: [index === indexes.length - 1 ? expectation : asSeen] };
  });
  const isDoubtful = suspicion.doubtful || ((check.mustRepeat || suspicion.mayPass) && repeats !== true);
  return {
    check: check.id,
    severity: isDoubtful ? 'warning' : check.severity,
    operation: operationOf(suspicion, visits.at(-1) as Visit),
    message: suspicion.message,
    cause: suspicion.cause,
    expectation,
    repeats,
    occurrences: 1,
    foundAt: Math.round(context.seconds * 10) / 10,
    scenario: { steps },
    steps: visits.map((visit) => showStep(visit, context.origin, context.secrets)),
  };
}

function renumbered(expectation: Expectation, indexes: readonly number[]): Expectation {
  if (!('value' in expectation) || !isReference(expectation.value)) return expectation;
  return { ...expectation, value: { ...expectation.value, step: indexes.indexOf(expectation.value.step) } };
}
