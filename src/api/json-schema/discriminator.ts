import type { Json } from '../json.ts';
import type { Makeup } from './node.ts';
import type { Parts } from './parts.ts';
import { type Place, textOf } from './place.ts';
import type { Discriminator } from './read-part.ts';
import { definedName, referenceOf } from './references.ts';

export interface Tags {
  readonly property: string;
  /** The values of the property that select the branch. */
  readonly values: readonly Json[];
}

/** How the discriminator of a schema, or one that its branch inherits, selects that branch. */
export function branchTags(makeup: Makeup, branch: Place, parts: Parts): Tags | undefined {
  const own = parts.at([branch]);
  const discriminator = [...makeup.parts, ...own].find((part) => part.discriminator)?.discriminator;
  if (!discriminator) return undefined;
  const { property } = discriminator;
  const declared = parts.at(own.flatMap(({ children }) => children.properties.get(property) ?? []));
  const members = declared.find(({ typing }) => typing.enum)?.typing.enum;
  const named = tagsOf(discriminator, branch, parts);
  const allowed = members?.filter((member) => named.includes(textOf(member) ?? '')) ?? named;
  const values = allowed.length > 0 ? allowed : members;
  return values && { property, values };
}

/**
 * Where subtypes extend a base with `allOf` and no `oneOf` lists them, the values that name a subtype become examples
 * of the discriminating property. They are not enforced, since servers often use names of their own.
 */
export function inheritedTags(makeup: Makeup, property: string, parts: Parts): Place[] {
  const base = makeup.parts.find((part) => part.discriminator?.property === property);
  const subtype = makeup.parts.find((part) => part.name !== undefined);
  if (!base?.discriminator || !subtype || makeup.choices.length > 0) return [];
  const { mapping } = base.discriminator;
  const examples =
    subtype === base && mapping.length > 0
      ? mapping.map(([value]) => value)
      : tagsOf(base.discriminator, { json: true, where: subtype.where }, parts);
  return [{ json: { examples }, where: `${subtype.where}/discriminator/propertyName` }];
}

function tagsOf({ mapping }: Discriminator, schema: Place, parts: Parts): string[] {
  const { where } = parts.home(schema);
  const mapped = mapping.filter(([, name]) => {
    const target = parts.references.find(textOf(name.json) ?? '', name);
    return target !== undefined && parts.home(target).where === where;
  });
  if (mapped.length > 0) return mapped.map(([value]) => value);
  const name = definedName(referenceOf(schema) ?? where) ?? definedName(where);
  return name === undefined ? [] : [name];
}
