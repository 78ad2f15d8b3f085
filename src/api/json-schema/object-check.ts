import { isObject, type JsonObject } from '../json.ts';
import { childPointer } from '../pointer.ts';
import type { Direction } from '../schema.ts';
import { additionalPlaces } from './merge-children.ts';
import type { Check, Graph, Makeup, Node } from './node.ts';
import type { Part } from './read-part.ts';
import { allChecks, broken, joinedAt, joinedOnce, NONE } from './violations.ts';

export function objectCheck(node: Node, makeup: Makeup, graph: Graph): Check | undefined {
  const check = allChecks([requiredCheck(node, makeup), membersCheck(node, makeup, graph), namesCheck(node)]);
  return check && ((value, validation) => (isObject(value) ? check(value, validation) : NONE));
}

export function isExcused({ properties }: Node, name: string, direction: Direction): boolean {
  return properties.get(name)?.[direction === 'request' ? 'readOnly' : 'writeOnly'] === true;
}

function requiredCheck(node: Node, { parts }: Makeup): Check<JsonObject> | undefined {
  // Innermost first, since that is the part that others share.
  const demands = parts.toReversed().flatMap(({ where, children }) =>
    [[undefined, children.required] as const, ...children.dependentRequired].flatMap(([trigger, names]) =>
      names.map((name) => ({
        name,
        trigger,
        violations:
          trigger === undefined
            ? broken('required', childPointer(where, name), 'is required', undefined)
            : broken('dependentRequired', childPointer(where, name), `is required with ${trigger}`, undefined),
      })),
    ),
  );
  if (demands.length === 0) return undefined;
  return (object, { direction }) => {
    let found = NONE;
    for (const { name, trigger, violations } of demands) {
      if (Object.hasOwn(object, name) || isExcused(node, name, direction)) continue;
      if (trigger === undefined || Object.hasOwn(object, trigger)) found = joinedAt(found, name, violations);
    }
    return found;
  };
}

function membersCheck(node: Node, makeup: Makeup, graph: Graph): Check<JsonObject> | undefined {
  const { patternProperties } = node;
  const declared = new Map([...node.properties].map(([name, { check }]) => [name, check]));
  const additional = additionalCheck(node, makeup);
  if (declared.size === 0 && patternProperties.length === 0 && !additional) return undefined;
  const conditional = additional && conditionalNames(makeup, graph);
  return (object, validation) => {
    let found = NONE;
    for (const name in object) {
      const value = object[name] ?? null;
      const check = declared.get(name);
      if (check) {
        found = joinedAt(found, name, check(value, validation));
        continue;
      }
      let isAdditional = true;
      for (const [pattern, schema] of patternProperties) {
        if (!pattern.test(name)) continue;
        isAdditional = false;
        found = joinedOnce(found, name, schema.check(value, validation));
      }
      if (isAdditional && additional && !conditional?.has(name)) {
        found = joinedOnce(found, name, additional(value, validation));
      }
    }
    return found;
  };
}

function additionalCheck({ additionalProperties }: Node, makeup: Makeup): Check | undefined {
  if (makeup.partial) return undefined;
  const closing = additionalPlaces(makeup).findLast(({ json }) => json === false);
  if (!closing) return additionalProperties?.check;
  const where = closing.where.slice(0, closing.where.lastIndexOf('/'));
  return (value) => broken('additionalProperties', where, 'is not a declared property', value);
}

/** The names that `unevaluatedProperties` leaves alone, since a conditional subschema may have evaluated them. */
function conditionalNames({ parts }: Makeup, graph: Graph): Set<string> {
  const reached = new Set<Part>(parts.some(({ children }) => children.unevaluatedProperties) ? parts : []);
  for (const { children } of reached) {
    const places = [
      ...Object.values(children.condition ?? {}),
      ...children.dependentSchemas.map(([, place]) => place),
      ...children.choices.flatMap(({ keyword, branches }) => (keyword === 'anyOf' ? branches : [])),
    ];
    for (const part of graph.parts.at(places.filter((place) => place !== undefined))) reached.add(part);
  }
  return new Set([...reached].flatMap(({ children }) => [...children.properties.keys()]));
}

function namesCheck({ propertyNames }: Node): Check<JsonObject> | undefined {
  if (!propertyNames) return undefined;
  return (object, validation) => {
    let found = NONE;
    for (const name in object) {
      const [flaw] = propertyNames.check(name, validation);
      if (flaw)
        found = joinedOnce(found, name, broken('propertyNames', flaw.where, `has a name that ${flaw.message}`, name));
    }
    return found;
  };
}
