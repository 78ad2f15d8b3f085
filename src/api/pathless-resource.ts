import type { Endpoint } from './endpoints.ts';
import { idNameOf, sharesNoun } from './id-names.ts';
import { childPointer } from './pointer.ts';
import type { Resource } from './resources.ts';

/** What a creator makes in an API that deletes by an id in the query or the body, as `DELETE /pets?id=7` does. */
export function pathlessResource(creator: Endpoint, endpoints: readonly Endpoint[]): Resource | undefined {
  for (const { role, route, nouns, operation } of endpoints) {
    if (role !== 'delete' || route.stops.length > 0 || !sharesNoun(nouns, creator.nouns)) continue;
    const body = operation.body?.contents[0]?.schema;
    const inputs = [
      ...operation.parameters.map((parameter) => ({ ...parameter, place: `/${parameter.in}` })),
      ...[...(body?.properties ?? [])].map(([name, schema]) => ({
        name,
        schema,
        required: body?.required.has(name),
        place: '/body',
      })),
    ];
    const [id, ...others] = inputs.filter(({ required }) => required);
    const name = idNameOf(id?.name ?? '');
    // Only a required id is sure not to be ignored, which would turn the call into a bulk delete.
    if (
      id === undefined ||
      others.length > 0 ||
      name.idWord !== 'id' ||
      !name.nouns.every((noun) => nouns.includes(noun))
    )
      continue;
    return {
      shape: operation.id,
      collection: creator.route.shape,
      parameters: [{ name: id.name, schema: id.schema, in: 'query', required: true, style: 'form', explode: true }],
      nouns,
      operations: [operation],
      remove: operation,
      idPointer: childPointer(id.place, id.name),
    };
  }
  return undefined;
}
