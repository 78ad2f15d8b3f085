import { isObject, type Json } from '../json.ts';
import type { JsonType } from '../schema.ts';
import { arrayCheck } from './array-check.ts';
import { choiceCheck } from './choice-check.ts';
import { conditionChecks } from './condition-checks.ts';
import { admits, typeOf } from './json-type.ts';
import { keywordChecks } from './keyword-checks.ts';
import { isNullable, mergeTypes } from './merge-values.ts';
import type { Check, Graph, Makeup, Node } from './node.ts';
import { objectCheck } from './object-check.ts';
import { allChecks, broken, NONE } from './violations.ts';

/** The check of one schema. Those of its children are compiled when a value first reaches them. */
export function compileCheck(node: Node, makeup: Makeup, graph: Graph): Check {
  const { parts } = makeup;
  const never = parts.find((part) => part.never);
  if (never) return (value) => broken(value === null ? 'type' : 'not', never.where, 'must not be present', value);

  const declared = mergeTypes(parts);
  const acceptsNull = isNullable(parts) || declared?.includes('null') === true;
  const acceptsFile = node.format === 'binary';
  // Each branch includes the schema's own keywords, so a schema with choices needs no other check.
  const rest =
    makeup.choices.length > 0
      ? allChecks(makeup.choices.map((choice) => choiceCheck(choice, makeup, graph)))
      : allChecks([
          ...parts.flatMap((part) => [...keywordChecks(part, node.format), ...conditionChecks(part, node, graph)]),
          !declared || declared.includes('object') ? objectCheck(node, makeup, graph) : undefined,
          !declared || declared.includes('array') ? arrayCheck(node, makeup, graph) : undefined,
        ]);

  return (value, validation) => {
    if (value === null ? acceptsNull : acceptsFile && isObject(value)) return NONE;
    if (declared && !admits(declared, typeOf(value))) return wrongType(makeup, value);
    if (!rest) return NONE;
    const found = rest(value, validation);
    return value === null && found[0] ? broken('type', found[0].where, 'must not be null', null) : found;
  };
}

function wrongType({ parts, where }: Makeup, value: Json): ReturnType<Check> {
  const type = typeOf(value);
  // The innermost part is the one that others share.
  const part = parts.findLast(({ typing }) => typing.types && !admits(typing.types, type));
  const types: readonly JsonType[] = part?.typing.types ?? [];
  return broken('type', part?.where ?? where, `must be ${types.join(' or ')}`, value);
}
