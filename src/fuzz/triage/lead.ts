import type { Check, Suspicion } from '../../checks/check.ts';
import type { Step } from '../../scenario/scenario.ts';
import { mapReferences, sliceSteps } from '../../scenario/slice.ts';
import type { Trace } from '../../scenario/trace.ts';
import type { Visit } from '../../scenario/visit.ts';
import { shapingWrites } from '../prepare.ts';

const MOST_CONTEXT = 40;

/** A suspicion that waits to be shrunk and replayed. It keeps no response, so that a long queue stays small. */
export interface Lead {
  readonly check: Check;
  readonly suspicion: Pick<Suspicion, 'cause' | 'mute' | 'doubtful' | 'mayPass'>;
  /** Ways to get there again, the shortest first. */
  readonly routes: readonly (readonly Step[])[];
}

/** The visits that the suspicion itself rests on. */
export function coreOf({ culprit, witnesses = [] }: Suspicion, visit: Visit): number[] {
  return [...witnesses, ...(culprit ? [culprit] : []), visit].map(({ index }) => index);
}

export function routesTo(suspicion: Suspicion, visit: Visit, trace: Trace): Step[][] {
  const { steps } = trace;
  const core = coreOf(suspicion, visit);
  const around = (writes: readonly Visit[]): Step[] =>
    sliceSteps(steps, [...core, ...writes.slice(-MOST_CONTEXT).map(({ index }) => index)]);
  const outermost = visit.addresses[0];
  const nearby = outermost ? trace.visitsAt(outermost) : trace.visits;
  const isEffective = (each: Visit): boolean =>
    each.isWrite && each.outcome !== 'refused' && each.outcome !== 'denied' && each !== visit;
  const deletions = trace.visits.filter((each) => each.succeeded && each.endpoint.role === 'delete').slice(-3);
  const routes = [
    around([]),
    around([...shapingWrites(visit, trace).slice(-8), ...deletions]),
    around([...nearby.filter(isEffective), ...deletions]),
  ];
  // What a list showed may be elsewhere in it next time, so the last resort names it outright.
  const named = steps.map((step) =>
    mapReferences(step, (reference) => {
      const source = trace.visits[reference.step];
      return source?.isWrite ? reference : (source?.scalarAt(reference) ?? reference);
    }),
  );
  return [...routes, sliceSteps(named, core)].filter(
    (route, index, all) =>
      route.length !== all[index - 1]?.length && (index < 3 || route.length < (all[0] as Step[]).length),
  );
}
