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
  const effective = nearby.filter(isEffective);
  const oneOfEach = effective.filter((each) => effective.find(({ endpoint }) => endpoint === each.endpoint) === each);
  const withContext = [[], shapingWrites(visit, trace).slice(-8), oneOfEach, effective].map((writes, index) =>
    around(index === 0 ? [] : [...writes, ...deletions]),
  );
  // A list may show other things next time, and a set-up may fail, so the last resorts name their values outright.
  const naming = (isNamed: (source: Visit) => boolean): Step[] => {
    const named = steps.map((step) =>
      mapReferences(step, (reference) => {
        const source = trace.visits[reference.step] as Visit;
        return (isNamed(source) ? source.scalarAt(reference) : undefined) ?? reference;
      }),
    );
    return sliceSteps(named, core);
  };
  const routes = [...withContext, naming(({ isWrite }) => !isWrite), naming(() => true)];
  return routes.filter((route, index) => routes.findIndex(({ length }) => length === route.length) === index);
}
