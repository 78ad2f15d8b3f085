import { isObject } from '../json.ts';
import { child, entriesAt, fieldsOf, itemsAt, type Place, type Report, textsOf } from './place.ts';
import { translatePattern } from './translate-pattern.ts';

/** One `oneOf` or `anyOf`. */
export interface Choice {
  readonly keyword: 'oneOf' | 'anyOf';
  /** The schema that holds it. */
  readonly where: string;
  readonly branches: readonly Place[];
}

/** The subschemas of one schema, not yet read, and the names that it requires. */
export interface Children {
  readonly allOf: readonly Place[];
  readonly choices: readonly Choice[];
  readonly not?: Place;
  readonly condition?: { readonly test: Place; readonly met?: Place; readonly unmet?: Place };

  readonly items?: Place;
  readonly unevaluatedItems?: Place;
  readonly prefixItems: readonly Place[];
  readonly contains?: Place;

  readonly properties: ReadonlyMap<string, Place>;
  readonly required: readonly string[];
  readonly additionalProperties?: Place;
  readonly unevaluatedProperties?: Place;
  readonly patternProperties: readonly (readonly [RegExp, Place])[];
  readonly propertyNames?: Place;
  readonly dependentRequired: readonly (readonly [string, readonly string[]])[];
  readonly dependentSchemas: readonly (readonly [string, Place])[];
}

export function readChildren(place: Place, report: Report): Children {
  const fields = fieldsOf(place);
  const subschema = (keyword: string): Place | undefined =>
    isObject(fields[keyword]) || typeof fields[keyword] === 'boolean' ? child(place, keyword) : undefined;
  const test = subschema('if');
  const isOldTuple = Array.isArray(fields.items);
  const properties = entriesAt(place, 'properties');
  const dependencies = ['dependencies', 'dependentRequired', 'dependentSchemas'].flatMap((key) =>
    entriesAt(place, key),
  );
  return {
    allOf: itemsAt(place, 'allOf'),
    choices: (['oneOf', 'anyOf'] as const)
      .map((keyword) => ({ keyword, where: place.where, branches: itemsAt(place, keyword) }))
      .filter(({ branches }) => branches.length > 0),
    not: subschema('not'),
    condition: test && { test, met: subschema('then'), unmet: subschema('else') },
    items: subschema(isOldTuple ? 'additionalItems' : 'items'),
    unevaluatedItems: subschema('unevaluatedItems'),
    prefixItems: itemsAt(place, isOldTuple ? 'items' : 'prefixItems'),
    contains: subschema('contains'),
    properties: new Map(properties),
    required: requiredNames(place, properties, report),
    additionalProperties: subschema('additionalProperties'),
    unevaluatedProperties: subschema('unevaluatedProperties'),
    patternProperties: entriesAt(place, 'patternProperties').map((entry) => patternProperty(...entry, report)),
    propertyNames: subschema('propertyNames'),
    dependentRequired: dependencies.flatMap(([name, { json }]) => (Array.isArray(json) ? [[name, textsOf(json)]] : [])),
    dependentSchemas: dependencies.filter(([, { json }]) => !Array.isArray(json)),
  };
}

function requiredNames(place: Place, properties: readonly [string, Place][], report: Report): string[] {
  const { required } = fieldsOf(place);
  const names = new Set(Array.isArray(required) ? textsOf(required) : []);
  for (const [name, { json, where }] of properties) {
    if (!isObject(json) || json.required !== true) continue;
    report(where, '"required: true" belongs in the list of the parent, and is read as if it were there.');
    names.add(name);
  }
  return [...names];
}

function patternProperty(pattern: string, place: Place, report: Report): [RegExp, Place] {
  const translated = translatePattern(pattern);
  if (translated) return [translated, place];
  report(place.where, 'The pattern is not one that JavaScript can run, so any other property is allowed.');
  return [/(?:)/u, { json: true, where: place.where }];
}
