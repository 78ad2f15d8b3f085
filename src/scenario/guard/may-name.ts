import { sharesNoun } from '../../api/id-names.ts';
import { isObject } from '../../api/json.ts';
import { childPointer, valueAt } from '../../api/pointer.ts';
import { freshFor } from '../../values/fresh.ts';
import type { Leaf } from '../leaves.ts';
import type { Trace } from '../trace.ts';
import type { Filled } from '../visit.ts';
import type { Referent } from './referents.ts';
import { mustBorrow, type Terrain, topResource } from './terrain.ts';

/** Whether a write may carry this value in an input that identifies something. */
export async function mayName(
  referent: Referent,
  leaf: Leaf,
  call: Filled,
  trace: Trace,
  terrain: Terrain,
): Promise<boolean> {
  const { kind, nouns } = referent;
  const { value, name, pointer } = leaf;
  const { role, route, operation, creates } = call.endpoint;
  if (typeof value === 'object' || typeof value === 'boolean' || value === '') return true;
  if (kind === 'own-id' && trace.isMadeUp(value)) {
    const resource = route.stops.length === 0 ? topResource(nouns, terrain) : undefined;
    return !(resource && (await terrain.peek(trace, resource, [value], call.step.call.user)))?.succeeded;
  }
  if (trace.isMadeUp(value) || trace.hasCreated(nouns, [value])) return true;
  if (kind === 'own-id') return route.item !== undefined && value === call.pathValues.at(-1);

  const schema =
    pointer === childPointer('/body', name) ? operation.body?.contents[0]?.schema.properties.get(name) : undefined;
  if (schema?.enum?.includes(value)) return true;
  // Unless it stays under an id in its path, a write may turn out to be an upsert by name.
  const staysUnderPath = route.stops.length > 0 && creates.every(({ parent }) => parent);
  if (kind === 'own-name') return staysUnderPath || role === 'read' || !(schema && freshFor(schema, name));
  return kind === 'thing' && mayReferToExisting(referent, leaf, call, terrain);
}

function mayReferToExisting(
  { nouns, isHoldersId }: Referent,
  { value, pointer }: Leaf,
  call: Filled,
  terrain: Terrain,
): boolean {
  const holder = valueAt(call.inputs, pointer.slice(0, pointer.lastIndexOf('/')));
  // Beside other fields, a nested id makes many servers overwrite that thing with them.
  if (isHoldersId && isObject(holder) && Object.keys(holder).filter((key) => key !== 'type').length > 1) return false;
  const text = typeof value === 'object' ? '' : String(value);
  if (terrain.fixtures.some(({ resource, values }) => sharesNoun(resource.nouns, nouns) && values.at(-1) === text))
    return true;
  const { stops } = call.endpoint.route;
  const isChildOfPath = terrain.endpoints
    .resourcesCalled(nouns)
    .some(({ parent }) => stops.some(({ resource }) => resource === parent));
  // Text, such as a branch's name, counts within the resource in the path; a number may name anyone's.
  return (isChildOfPath && !/^\d+$/.test(text)) || mustBorrow(nouns, terrain);
}
