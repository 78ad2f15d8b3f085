import type { Endpoint } from '../api/endpoints.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Instance } from './instances.ts';
import type { Session } from './session.ts';
import { reliableIntent } from './strategies/reliable.ts';
import type { Need } from './supplier.ts';

/** Makes the writes that bring the pinned instances into the state that a call needs. */
export async function prepare(
  writes: readonly Endpoint[],
  anchor: Instance | undefined,
  need: Need,
  session: Session,
): Promise<void> {
  for (const write of writes) {
    const profile = session.knowledge.profileOf(write);
    // A large resource is shared by many calls, and one of them may have prepared it already.
    const isDone = session.successesOf(write).some(({ addresses }) => addresses.includes(anchor?.address ?? ''));
    if (need.callers.includes(write) || isDone) continue;
    for (let tries = 0; tries < 2; tries++) {
      const visit = await session.call(write, { ...reliableIntent(profile, session.random), ...need, preparation: [] });
      if (visit?.succeeded) break;
    }
  }
}

/** The writes that shaped what the visit met: those at its last resource, or else those in its part of the API. */
export function shapingWrites(visit: Visit, trace: Trace): Visit[] {
  const address = visit.addresses.at(-1);
  const earlier = address
    ? trace.visitsAt(address)
    : trace.visits.filter(({ endpoint }) => areSiblings(endpoint, visit.endpoint));
  return earlier.filter((each) => each.isWrite && each.succeeded && each.index < visit.index);
}

export function historyOf(visit: Visit, trace: Trace): Endpoint[] {
  const writes = shapingWrites(visit, trace).map(({ endpoint }) => endpoint);
  // Under a large resource, most writes have nothing to do with each other.
  return writes.length > 6 ? writes.filter((write) => areSiblings(write, visit.endpoint)) : writes;
}

/** Whether two paths agree up to the last segment but one of the second. */
export function areSiblings(one: Endpoint, other: Endpoint): boolean {
  const { shape } = other.route;
  return one.route.shape.startsWith(shape.slice(0, shape.lastIndexOf('/')) || shape);
}
