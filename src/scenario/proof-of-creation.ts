import type { Json } from '../api/json.ts';
import { entityOf, isSameEntity } from './entity.ts';
import { referentOf } from './guard/referents.ts';
import { leavesOf } from './leaves.ts';
import type { Trace } from './trace.ts';
import type { Visit } from './visit.ts';

/** A 200 to a POST may also mean "this was there already". */
export function isSurelyNew(creation: Visit, trace: Trace): boolean {
  if (creation.status === 201 || creation.addresses.some((address) => trace.holdings.has(address))) return true;
  return leavesOf(creation.inputs).some(({ pointer, value }) => {
    if (trace.freshValues.has(value)) return true;
    const referent = referentOf(creation.endpoint, pointer);
    if (referent?.kind === 'thing') return trace.hasCreated(referent.nouns, [value]);
    return (
      referent !== undefined && (trace.isMadeUp(value) || value === '' || trace.hasCreated(referent.nouns, [value]))
    );
  });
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
  // Elsewhere than in its own collection, the result may be an existing thing that the request only named by id.
  const id = shown.id;
  return isOurs || (creation.status === 201 && !leavesOf(creation.inputs).some(({ value }) => value === id));
}
