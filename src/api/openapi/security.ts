import { isObject } from '../json.ts';
import { child, entriesAt, fieldsOf, type Place, textOf } from '../json-schema/place.ts';
import { parameterKey } from './declared-parameters.ts';
import type { Reader } from './reader.ts';

/** The keys of the parameters that carry credentials, for which no value is ever made up. */
export function securityParameters(reader: Reader): Set<string> {
  const schemes = [
    ...entriesAt(reader.root, 'securityDefinitions'),
    ...entriesAt(child(reader.root, 'components'), 'securitySchemes'),
  ].map(([, scheme]) => fieldsOf(reader.references.follow(scheme) ?? scheme));
  return new Set(
    schemes.map((scheme) => parameterKey(textOf(scheme.in)?.toLowerCase() ?? '', textOf(scheme.name) ?? '')),
  );
}

/** An empty requirement among the alternatives makes credentials optional. */
export function isSecured(operation: Place, root: Place): boolean {
  const alternatives = fieldsOf(operation).security ?? fieldsOf(root).security;
  if (!Array.isArray(alternatives) || alternatives.length === 0) return false;
  return alternatives.every((requirement) => isObject(requirement) && Object.keys(requirement).length > 0);
}
