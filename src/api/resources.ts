import type { Operation, Parameter } from './operation.ts';
import { isIdWord } from './id-names.ts';
import { nounsOf } from './words.ts';

/** A kind of thing that path placeholders address, such as `/repos/{}/{}/issues/{}`. */
export interface Resource {
  /** The path up to its last placeholder, with every placeholder's name left out. */
  readonly shape: string;
  /** The shape without the resource's own placeholders. */
  readonly collection: string;
  readonly parent?: Resource;
  /** Its own placeholders, as the first operation that has them declares them. Most resources have one. */
  readonly parameters: readonly Parameter[];
  /** What the collection and the placeholders call it. */
  readonly nouns: readonly string[];
  /** Every operation at or under it. */
  readonly operations: Operation[];
  read?: Operation;
  remove?: Operation;
  /** Where `remove` takes the id, for a resource that no path addresses. */
  readonly idPointer?: string;
}

/** Where an operation's path leads. */
export interface Route {
  readonly shape: string;
  /** The placeholders, from left to right. */
  readonly parameters: readonly Parameter[];
  /** The resources on the way, outermost first, each with the range of `parameters` that is its own. */
  readonly stops: readonly Stop[];
  /** The last resource, when the path ends at it. */
  readonly item?: Resource;
  /** The words of the last literal segment. */
  readonly nouns: readonly string[];
}

export interface Stop {
  readonly resource: Resource;
  readonly start: number;
  readonly end: number;
}

const PLACEHOLDER = /\{([^{}]*)\}/g;
const FILLER = /^(by|find|get|all|list|api|v\d+|json|create|add|new|save|update|edit|delete|remove)$/;

function shapeOf(path: string): string {
  return path.replace(PLACEHOLDER, '{}').replace(/(?<=.)(\/|\.json|\.xml)$/, '');
}

/** `/pets/delete/{}` and `/pets/{}/edit` are both about `/pets/{}`. */
function withoutVerbs(shape: string): string {
  return shape.replace(/\/(get|show|update|edit|delete|remove)(?=\/\{\})|(?<=\{\})\/(update|edit|delete|remove)$/g, '');
}

function lastNouns(shape: string): string[] {
  const segments = shape.split('/').map((segment) => nounsOf(segment).filter((word) => !FILLER.test(word)));
  return (
    segments.findLast((nouns) => nouns.some((noun) => !isIdWord(noun))) ?? segments.findLast((n) => n.length) ?? []
  );
}

/** The tree of resources that an API's paths describe. */
export class Resources {
  readonly #byShape = new Map<string, Resource>();
  readonly #routes = new Map<Operation, Route>();

  constructor(operations: readonly Operation[]) {
    const ends = resourceEnds(operations.map((operation) => withoutVerbs(shapeOf(operation.path))));
    for (const operation of operations) this.#routes.set(operation, this.#trace(operation, ends));
  }

  get all(): Iterable<Resource> {
    return this.#byShape.values();
  }

  routeOf(operation: Operation): Route {
    return this.#routes.get(operation) as Route;
  }

  #trace(operation: Operation, ends: ReadonlySet<string>): Route {
    const parameters: Parameter[] = [];
    const stops: Stop[] = [];
    for (const match of operation.path.matchAll(PLACEHOLDER)) {
      const parameter = operation.parameters.find((each) => each.in === 'path' && each.name === match[1]);
      if (parameter === undefined) continue;
      parameters.push(parameter);
      const shape = withoutVerbs(shapeOf(operation.path.slice(0, match.index + match[0].length)));
      if (!ends.has(shape)) continue;
      const start = stops.at(-1)?.end ?? 0;
      const resource = this.#resourceAt(shape, parameters.slice(start), stops.at(-1)?.resource);
      resource.operations.push(operation);
      stops.push({ resource, start, end: parameters.length });
    }
    const shape = shapeOf(operation.path);
    const last = stops.at(-1)?.resource;
    const item = last?.shape === withoutVerbs(shape) ? last : undefined;
    const verb = item?.shape === shape ? operation.method : /\/(get|show|delete|remove)(\/|$)/.exec(shape)?.[1];
    if (item && /^(GET|get|show)$/.test(verb ?? '') && operation.method === 'GET') item.read ??= operation;
    if (item && /^(DELETE|delete|remove)$/.test(verb ?? '')) item.remove ??= operation;
    return { shape, parameters, stops, item, nouns: lastNouns(shape) };
  }

  #resourceAt(shape: string, parameters: Parameter[], parent: Resource | undefined): Resource {
    const known = this.#byShape.get(shape);
    if (known) return known;
    const collection = shape.replace(new RegExp(`(.?\\{\\}){${parameters.length}}$`), '');
    const named = nounsOf(parameters.at(-1)?.name ?? '').filter((word) => !isIdWord(word));
    const nouns = [...new Set([...lastNouns(collection), ...named])];
    const resource: Resource = { shape, collection, parent, parameters, nouns, operations: [] };
    this.#byShape.set(shape, resource);
    return resource;
  }
}

/** Placeholders in a row, as in `/{owner}/{name}`, address one resource unless some path stops between them. */
function resourceEnds(shapes: readonly string[]): Set<string> {
  const ends = new Set<string>();
  for (const shape of shapes) {
    for (const match of shape.matchAll(/\{\}(?!\/\{\})/g)) ends.add(shape.slice(0, match.index + 2));
  }
  return ends;
}

/** Identifies one instance of a resource, given the values of all placeholders up to its own. */
export function addressOf(resource: Resource, values: readonly unknown[]): string {
  return `${resource.shape} ${values.join('\n')}`;
}
