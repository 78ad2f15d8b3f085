import { mayCreateItem } from '../../api/endpoints.ts';
import { isPersonNoun } from '../../api/id-names.ts';
import type { Resource, Stop } from '../../api/resources.ts';
import type { Trace } from '../trace.ts';
import { addressesOf, type Filled } from '../visit.ts';
import { mustBorrow, type Terrain } from './terrain.ts';

/** The first resource in a write's path that is neither the trace's own, nor lent to it, nor absent. */
export async function foreignStop(call: Filled, trace: Trace, terrain: Terrain): Promise<Stop | undefined> {
  const { role, route } = call.endpoint;
  const addresses = addressesOf(call);
  const lent = addresses.findLastIndex((address) => terrain.fixtures.some((fixture) => fixture.address === address));
  if (lent >= 0 && lent === addresses.length - 1 && role !== 'create') return route.stops[lent];
  const held = addresses.findLastIndex((address) => trace.holdings.has(address));
  for (const stop of route.stops.slice(Math.max(held, lent) + 1)) {
    const { resource, start, end } = stop;
    const isPerson = resource.nouns.some(isPersonNoun);
    const isAllowed =
      isPerson || livesElsewhere(resource, terrain)
        ? trace.hasCreated(resource.nouns, call.pathValues.slice(start, end))
        : lent >= 0;
    const isOnlyReferredTo = role === 'create' && !isPerson && mustBorrow(resource.nouns, terrain);
    if (!isAllowed && !isOnlyReferredTo && !(await isAbsent(stop, call, trace, terrain))) return stop;
  }
  return undefined;
}

/** As the label of `/issues/{}/labels/{}` does, when there is also `/labels/{}`. */
function livesElsewhere({ nouns, shape }: Resource, { endpoints }: Terrain): boolean {
  return endpoints
    .resourcesCalled(nouns)
    .some((other) => other.shape.length < shape.length && !shape.startsWith(other.shape));
}

async function isAbsent(
  { resource, start, end }: Stop,
  call: Filled,
  trace: Trace,
  { peek }: Terrain,
): Promise<boolean> {
  const own = call.pathValues.slice(start, end);
  // A 404 for a real name may only say that the two are not linked yet, as with following a user.
  if (!own.some((value) => trace.isMadeUp(value))) return false;
  const read = await peek(trace, resource, call.pathValues.slice(0, end), call.step.call.user);
  if (read) return read.foundNothing || read.status === 400 || read.status === 422;
  return mayCreateItem(call.endpoint) && own.some((value) => trace.isFreshText(value));
}
