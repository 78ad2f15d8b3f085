import type { Api } from './operation.ts';
import type { Schema } from './schema.ts';

/** Uses every schema of every operation, so that `api.problems` is complete. */
export function discoverProblems(api: Api): void {
  const reached = new Set<Schema>();
  for (const { parameters, body, responses } of api.operations) {
    const ofResponses = responses.flatMap(({ contents, headers }) => [...contents, ...headers]);
    for (const { schema } of [...parameters, ...(body?.contents ?? []), ...ofResponses]) reached.add(schema);
  }
  const expanded = new Set<string>();
  for (const schema of reached) {
    // A schema reads its conditions only when it first validates.
    schema.validate({}, 'response');
    // Several choices in one schema combine into very many variants, which repeat the same few places.
    const variants = schema.variants.filter(({ where }) => !expanded.has(where));
    for (const { where } of variants) expanded.add(where);
    const children = [
      ...variants,
      ...schema.properties.values(),
      ...schema.patternProperties.map(([, property]) => property),
      ...schema.prefixItems,
      schema.items,
      schema.contains,
      schema.additionalProperties,
      schema.propertyNames,
    ];
    for (const child of children) if (child) reached.add(child);
  }
}
