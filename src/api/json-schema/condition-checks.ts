import { isObject } from '../json.ts';
import { pointerKeys } from '../pointer.ts';
import type { Check, Graph, Node } from './node.ts';
import { isExcused } from './object-check.ts';
import type { Place } from './place.ts';
import type { Children } from './read-children.ts';
import type { Part } from './read-part.ts';
import { broken, NONE } from './violations.ts';

/** The checks of `not`, `if` and `dependentSchemas` in one part of a node. */
export function conditionChecks({ where, children }: Part, node: Node, graph: Graph): (Check | undefined)[] {
  return [
    children.not && notCheck(children.not, where, graph),
    children.condition && ifCheck(children.condition, node, graph),
    ...children.dependentSchemas.map(([name, place]): Check => {
      const check = consequenceCheck(place, node, graph);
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

function ifCheck(
  { test, met, unmet }: NonNullable<Children['condition']>,
  node: Node,
  graph: Graph,
): Check | undefined {
  if (!graph.parts.references.follow(test)) return undefined;
  const { check } = graph.at([test]);
  const [whenMet, whenUnmet] = [met, unmet].map((place) => place && consequenceCheck(place, node, graph));
  return (value, validation) =>
    (check(value, validation).length === 0 ? whenMet : whenUnmet)?.(value, validation) ?? NONE;
}

/** A consequence may require a property that only the node marks as read-only or write-only. */
function consequenceCheck(place: Place, node: Node, graph: Graph): Check {
  const { check } = graph.at([place]);
  return (value, validation) =>
    check(value, validation).filter(({ keyword, at }) => {
      const [name = '', ...deeper] = pointerKeys(at);
      return keyword !== 'required' || deeper.length > 0 || !isExcused(node, name, validation.direction);
    });
}
