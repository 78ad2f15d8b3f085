import { childPointer } from '../pointer.ts';
import { inheritedTags } from './discriminator.ts';
import type { Graph, Makeup, Node } from './node.ts';
import type { Place } from './place.ts';
import type { Children } from './read-children.ts';
import { variantsOf } from './variants.ts';

export type MergedChildren = Pick<
  Node,
  | 'variants'
  | 'items'
  | 'prefixItems'
  | 'contains'
  | 'properties'
  | 'required'
  | 'additionalProperties'
  | 'patternProperties'
  | 'propertyNames'
  | 'dependentRequired'
>;

export function mergeChildren(makeup: Makeup, graph: Graph): MergedChildren {
  const all = makeup.parts.map(({ children }) => children);
  const names = placesOf(makeup, (children) => children.propertyNames);
  return {
    variants: variantsOf(makeup, graph),
    items: mergeItems(makeup, graph),
    prefixItems: mergePrefixItems(makeup, graph),
    contains: nodeOf(placesOf(makeup, (children) => children.contains).slice(0, 1), graph),
    properties: mergeProperties(makeup, graph),
    required: new Set(all.flatMap(({ required }) => required)),
    additionalProperties: nodeOf(additionalPlaces(makeup), graph),
    patternProperties: all.flatMap(({ patternProperties }) =>
      patternProperties.map(([pattern, place]) => [pattern, graph.at([place])] as const),
    ),
    propertyNames: nodeOf(names, graph),
    dependentRequired: mergeDependentRequired(makeup),
  };
}

/** What the parts of a schema have under one keyword. */
function placesOf({ parts }: Makeup, pick: (children: Children) => Place | undefined): Place[] {
  return parts.map(({ children }) => pick(children)).filter((place) => place !== undefined);
}

function nodeOf(places: readonly Place[], graph: Graph): Node | undefined {
  return places.length > 0 ? graph.at(places) : undefined;
}

function mergeProperties(makeup: Makeup, graph: Graph): Map<string, Node> {
  const all = makeup.parts.map(({ children }) => children);
  const patterns = all.flatMap(({ patternProperties }) => patternProperties);
  const names = [
    ...all.flatMap(({ properties }) => [...properties.keys()]),
    ...all.flatMap(({ required }) => required),
  ];
  const properties = new Map<string, Node>();
  for (const name of new Set(names)) {
    const declared = [
      ...placesOf(makeup, (children) => children.properties.get(name)),
      ...patterns.filter(([pattern]) => pattern.test(name)).map(([, place]) => place),
    ];
    const places = declared.length > 0 ? declared : undeclaredProperty(makeup, name);
    properties.set(name, graph.at([...places, ...inheritedTags(makeup, name, graph.parts)]));
  }
  return properties;
}

/** A required name is allowed even by a closed object that forgot to declare it. */
function undeclaredProperty(makeup: Makeup, name: string): Place[] {
  const others = additionalPlaces(makeup).filter(({ json }) => json !== false);
  const { where } = makeup.parts.find(({ children }) => children.required.includes(name)) ?? makeup;
  return others.length > 0 ? others : [{ json: true, where: childPointer(`${where}/properties`, name) }];
}

/** They apply to the names that no part declares, so `allOf` of closed objects is the merged closed object. */
export function additionalPlaces(makeup: Makeup): Place[] {
  const additional = placesOf(makeup, (children) => children.additionalProperties);
  const places = additional.length > 0 ? additional : placesOf(makeup, (children) => children.unevaluatedProperties);
  return places.filter(({ json }) => json !== true);
}

function mergeItems(makeup: Makeup, graph: Graph): Node | undefined {
  const items = placesOf(makeup, (children) => children.items);
  const othersEvaluate = makeup.parts.some(({ children }) => children.contains ?? children.condition);
  if (items.length > 0 || othersEvaluate) return nodeOf(items, graph);
  return nodeOf(
    placesOf(makeup, (children) => children.unevaluatedItems),
    graph,
  );
}

function mergePrefixItems(makeup: Makeup, graph: Graph): Node[] {
  const length = Math.max(...makeup.parts.map(({ children }) => children.prefixItems.length));
  return Array.from({ length }, (_, index) =>
    graph.at(placesOf(makeup, ({ prefixItems, items }) => prefixItems[index] ?? items)),
  );
}

function mergeDependentRequired({ parts }: Makeup): Map<string, string[]> {
  const merged = new Map<string, string[]>();
  for (const [name, others] of parts.flatMap(({ children }) => children.dependentRequired)) {
    merged.set(name, [...new Set([...(merged.get(name) ?? []), ...others])]);
  }
  return merged;
}
