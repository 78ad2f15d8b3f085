import { isObject } from '../json.ts';
import type { Check, Graph } from './node.ts';
import type { Place } from './place.ts';
import type { Children } from './read-children.ts';
import type { Part } from './read-part.ts';
import { broken, NONE } from './violations.ts';

/** The checks of `not`, `if` and `dependentSchemas`. */
export function conditionChecks({ where, children }: Part, graph: Graph): (Check | undefined)[] {
  return [
    children.not && notCheck(children.not, where, graph),
    children.condition && ifCheck(children.condition, graph),
    ...children.dependentSchemas.map(([name, place]): Check => {
      const { check } = graph.at([place]);
      return (value, validation) => (isObject(value) && Object.hasOwn(value, name) ? check(value, validation) : NONE);
    }),
  ];
}

function notCheck(negated: Place, where: string, graph: Graph): Check | undefined {
  // A broken reference accepts anything, which here would reject everything.
  if (!graph.parts.references.follow(negated)) return undefined;
  const { check } = graph.at([negated]);
  return (value, validation) =>
    check(value, validation).length > 0 ? NONE : broken('not', where, 'must not fit the schema under "not"', value);
}

function ifCheck({ test, met, unmet }: NonNullable<Children['condition']>, graph: Graph): Check | undefined {
  if (!graph.parts.references.follow(test)) return undefined;
  const { check } = graph.at([test]);
  const [whenMet, whenUnmet] = [met, unmet].map((place) => place && graph.at([place]).check);
  return (value, validation) =>
    (check(value, validation).length === 0 ? whenMet : whenUnmet)?.(value, validation) ?? NONE;
}
