import { compileCheck } from './compile-check.ts';
import { impliedTypes } from './implied-types.ts';
import { isImpossible } from './is-impossible.ts';
import { lazy } from './lazy.ts';
import {
  additionalPlaces,
  mergeDependentRequired,
  mergeItems,
  mergePrefixItems,
  mergeProperties,
  nodeOf,
  placesOf,
} from './merge-children.ts';
import { mergeEnums, mergeLimits, mergeTypes, withNull } from './merge-values.ts';
import type { Check, Graph, Makeup, Node } from './node.ts';
import { variantsOf } from './variants.ts';
import { NONE } from './violations.ts';

/** Merges parts into one schema. Whatever needs a child waits for its first use, so cycles cost nothing. */
export function buildNode(makeup: Makeup, graph: Graph): Node {
  const { parts, where } = makeup;
  const declared = mergeTypes(parts);
  const limits = mergeLimits(parts);
  const types = lazy(() => {
    const found = declared ?? impliedTypes(node);
    return found.length > 0 ? withNull(found, parts) : found;
  }, []);
  const impossible = lazy(() => isImpossible(node, parts, declared), false);
  const children = lazy(() => ({
    variants: variantsOf(makeup, graph),
    items: mergeItems(makeup, graph),
    prefixItems: mergePrefixItems(makeup, graph),
    contains: nodeOf(placesOf(makeup, (own) => own.contains).slice(0, 1), graph),
    properties: mergeProperties(makeup, graph),
    additionalProperties: nodeOf(additionalPlaces(makeup), graph),
    patternProperties: parts
      .flatMap((part) => part.children.patternProperties)
      .map(([pattern, place]) => [pattern, graph.at([place])] as const),
    propertyNames: nodeOf(
      placesOf(makeup, (own) => own.propertyNames),
      graph,
    ),
  }));
  let compiled: Check | undefined;
  const check: Check = (value, validation) => (compiled ??= compileCheck(node, makeup, graph))(value, validation);

  const node: Node = {
    where,
    name: makeup.name,
    enum: mergeEnums(parts, declared),
    examples: parts.flatMap((part) => part.examples),
    description: parts.find((part) => part.description)?.description,
    format: parts.find((part) => part.typing.format)?.typing.format,
    readOnly: parts.some((part) => part.readOnly),
    writeOnly: parts.some((part) => part.writeOnly),
    xml: parts.find((part) => part.xml)?.xml,
    minimum: limits.minimum,
    maximum: limits.maximum,
    multipleOf: limits.multipleOf,
    minLength: limits.minLength,
    maxLength: limits.maxLength,
    pattern: limits.pattern,
    minItems: limits.minItems,
    maxItems: limits.maxItems,
    uniqueItems: limits.uniqueItems,
    minProperties: limits.minProperties,
    maxProperties: limits.maxProperties,
    required: new Set(parts.flatMap((part) => part.children.required)),
    dependentRequired: mergeDependentRequired(makeup),
    check,
    validate(value, direction) {
      try {
        return check(value, { direction });
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        graph.parts.report(where, 'The schema, or a value for it, nests too deeply to check; the value is accepted.');
        return NONE;
      }
    },
    get types() {
      return types();
    },
    get impossible() {
      return impossible();
    },
    get variants() {
      return children().variants;
    },
    get items() {
      return children().items;
    },
    get prefixItems() {
      return children().prefixItems;
    },
    get contains() {
      return children().contains;
    },
    get properties() {
      return children().properties;
    },
    get additionalProperties() {
      return children().additionalProperties;
    },
    get patternProperties() {
      return children().patternProperties;
    },
    get propertyNames() {
      return children().propertyNames;
    },
  };
  return node;
}
