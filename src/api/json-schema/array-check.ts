import type { Json } from '../json.ts';
import type { Check, Graph, Makeup, Node } from './node.ts';
import type { Part } from './read-part.ts';
import { allChecks, broken, joinedOnce, NONE } from './violations.ts';

export function arrayCheck(node: Node, { parts }: Makeup, graph: Graph): Check | undefined {
  const check = allChecks([itemsCheck(node), ...parts.map((part) => containsCheck(part, graph))]);
  return check && ((value, validation) => (Array.isArray(value) ? check(value, validation) : NONE));
}

function itemsCheck({ items, prefixItems }: Node): Check<Json[]> | undefined {
  if (!items && prefixItems.length === 0) return undefined;
  const first = prefixItems.map(({ check }) => check);
  const rest = items?.check;
  return (list, validation) => {
    let found = NONE;
    for (let index = 0; index < list.length; index++) {
      const check = index < first.length ? first[index] : rest;
      if (check) found = joinedOnce(found, index, check(list[index] ?? null, validation));
    }
    return found;
  };
}

function containsCheck({ where, children, limits }: Part, graph: Graph): Check<Json[]> | undefined {
  if (!children.contains) return undefined;
  const { check } = graph.at([children.contains]);
  const { minContains = 1, maxContains = Infinity } = limits;
  return (list, validation) => {
    const count = list.filter((item) => check(item, validation).length === 0).length;
    if (count >= minContains && count <= maxContains) return NONE;
    const amount = count < minContains ? `at least ${minContains}` : `at most ${maxContains}`;
    return broken('contains', where, `must have ${amount} of the items that "contains" describes`, list);
  };
}
