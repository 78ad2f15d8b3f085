import { idNameOf, sharesNoun } from '../api/id-names.ts';
import { isObject } from '../api/json.ts';
import { childPointer } from '../api/pointer.ts';
import type { Reference } from '../values/hole.ts';
import { entityOf, hasSameId, isSameEntity } from './entity.ts';
import { type Holding, holdingAt } from './holding.ts';
import type { Peek, Trace } from './trace.ts';
import type { Visit } from './visit.ts';

const OPAQUE_ID = /^(\d+|(?=.*\d)[\da-f-]{16,})$/i;

/**
 * A resource whose address holds its name or its owner's moves when that changes, even in a write that then fails.
 * Gives the new holding for each that has moved.
 */
export async function movesAfter(write: Visit, held: Holding, trace: Trace, peek: Peek): Promise<Holding[]> {
  for (const references of possibleAddresses(write, held)) {
    const moved = holdingAt(held.resource, references, write, trace);
    if (moved === undefined || moved.address === held.address) continue;
    const read = await peek(trace, held.resource, moved.values, write.step.call.user);
    const [found, created] = [entityOf(read?.json), entityOf(firstOf(held).creation.json)];
    const isSame =
      hasSameId(found, created) ||
      isSameEntity(found, created) ||
      (trace.isFreshText(moved.values.at(-1)) && !trace.holdings.has(moved.address));
    if (read?.succeeded && isSame) return [{ ...moved, movedFrom: held }, ...movedAlong(held, moved, trace)];
  }
  return [];
}

function firstOf(holding: Holding): Holding {
  return holding.movedFrom ? firstOf(holding.movedFrom) : holding;
}

function possibleAddresses(write: Visit, held: Holding): Reference[][] {
  const { resource, references } = held;
  const { creation, references: asCreated } = firstOf(held);
  const oldName = held.values.at(-1);
  if (typeof oldName !== 'string' || OPAQUE_ID.test(oldName)) return [];
  const asAnswered = asCreated.map((each, index) =>
    each.step === creation.index && each.from === 'response'
      ? write.referenceTo('response', each.pointer)
      : (references[index] as Reference),
  );
  const asSent = Object.keys(isObject(write.inputs.body) ? write.inputs.body : {})
    .map((key) => ({ key, ...idNameOf(key) }))
    .filter(
      ({ idWord, nouns }) => idWord && nouns.every((noun) => noun === 'new' || sharesNoun([noun], resource.nouns)),
    )
    .map(({ key }) => references.with(-1, write.referenceTo('request', childPointer('/body', key))));
  return [...(hasSameId(entityOf(write.json), entityOf(creation.json)) ? [asAnswered] : []), ...asSent];
}

/** The other holdings whose addresses have the old name in them, such as the children. */
function movedAlong(held: Holding, moved: Holding, trace: Trace): Holding[] {
  const [oldName, newName] = [held.values.at(-1), moved.references.at(-1) as Reference];
  return [...trace.holdings.values()].flatMap((other) => {
    const isChild =
      other.resource.shape.startsWith(`${held.resource.shape}/`) &&
      held.values.every((value, index) => value === other.values[index]);
    const isNamedAfter = other.values.length > 1 && other.values[0] === oldName && held.values.length === 1;
    if (other.deletion || !(isChild || isNamedAfter)) return [];
    const start = isChild ? moved.references : [newName];
    const along = holdingAt(other.resource, [...start, ...other.references.slice(start.length)], other.creation, trace);
    return along ? { ...along, movedFrom: other } : [];
  });
}
