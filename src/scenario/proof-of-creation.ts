import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../api/json.ts';
import { childPointer } from '../api/pointer.ts';
import { entityOf, isSameEntity } from './entity.ts';
import { referentOf } from './guard/referents.ts';
import { type Leaf, leavesOf } from './leaves.ts';
import type { Trace } from './trace.ts';
import { addressesOf, type Filled, type Visit } from './visit.ts';

/** Whether even an upsert must make something new of this call, since nothing that was there before can match it. */
export function namesSomethingNew(call: Filled, trace: Trace): boolean {
  if (addressesOf(call).some((address) => trace.holdings.has(address))) return true;
  const leaves = leavesOf(call.inputs).filter(({ value }) => typeof value === 'string' || typeof value === 'number');
  const hasNewKey = leaves.some(({ pointer, value }) => {
    const referent = referentOf(call.endpoint, pointer);
    if (referent === undefined) return false;
    return trace.hasCreated(referent.nouns, [value]) || (referent.kind !== 'thing' && trace.isMadeUp(value));
  });
  return hasNewKey || (leaves.length > 0 && leaves.every(({ value }) => trace.isMadeUp(value)));
}

/** Whether two answers to one create show one thing, or at least cannot be told apart. */
export function showSameThing(one: Visit, other: Visit): boolean {
  const [location, otherLocation] = [one, other].map(({ exchange }) => exchange.response?.headers.location);
  if (location !== undefined) return location === otherLocation;
  const idsOf = ({ endpoint, json }: Visit): Json[] =>
    Object.entries(entityOf(json)?.fields ?? { id: json ?? null })
      .filter(([key]) => referentOf(endpoint, childPointer('/body', key))?.kind.startsWith('own'))
      .map(([, id]) => id);
  return isDeepStrictEqual(idsOf(one), idsOf(other));
}

/** Whether what was read is what the creation made. */
export function showsCreation(read: Visit, creation: Visit, trace: Trace, isOurs: boolean, isStated: boolean): boolean {
  const found = entityOf(read.json);
  const shown = found?.fields ?? {};
  const sent = Object.entries(entityOf(creation.inputs.body)?.fields ?? {}).filter(
    ([key, value]) => trace.isFreshText(value) && typeof shown[key] === 'string',
  );
  const isKept = ([key, value]: [string, Json]): boolean =>
    (shown[key] as string).toLowerCase() === (value as string).toLowerCase();
  if (sent.some(isKept)) return true;
  if (!isSameEntity(found, entityOf(creation.json))) return isStated && sent.length === 0;
  // Elsewhere than in its own collection, the result may be an existing thing that the request only named.
  const hasMadeUpName = ({ pointer, value }: Leaf): boolean =>
    referentOf(creation.endpoint, pointer)?.kind === 'own-name' && trace.isMadeUp(value);
  return isOurs || leavesOf(creation.inputs).some(hasMadeUpName);
}
