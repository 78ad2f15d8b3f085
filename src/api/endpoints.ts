import { sharesNoun } from './id-names.ts';
import type { Operation } from './operation.ts';
import { pathlessResource } from './pathless-resource.ts';
import { type Resource, Resources, type Route } from './resources.ts';
import { createdResources, type Role, roleOf } from './roles.ts';

/** An operation with what its place among the others says about it. */
export interface Endpoint {
  readonly operation: Operation;
  readonly route: Route;
  readonly role: Role;
  /** The resources at which what it creates may be found, likeliest first. */
  readonly creates: readonly Resource[];
  /** What the thing that it reads or writes is called. */
  readonly nouns: readonly string[];
}

interface Kind {
  readonly resources: readonly Resource[];
  readonly creators: readonly Endpoint[];
}

export class Endpoints {
  readonly all: readonly Endpoint[];
  readonly resources: readonly Resource[];
  readonly #kinds = new Map<string, Kind>();
  readonly #byId: ReadonlyMap<string, Endpoint>;

  /** An operation that is not allowed still says what the others mean, but nothing leads to it. */
  constructor(operations: readonly Operation[], isAllowed: (operation: Operation) => boolean = () => true) {
    const resources = new Resources(operations);
    this.resources = [...resources.all];
    const byPath = operations.filter(isAllowed).map((operation) => {
      const route = resources.routeOf(operation);
      const created = createdResources(operation, resources);
      const role = roleOf(operation, route, created);
      const creates = role === 'create' ? created : [];
      const nouns = route.item?.nouns ?? [...new Set([...route.nouns, ...creates.flatMap((each) => each.nouns)])];
      return { operation, route, role, creates, nouns };
    });
    this.all = byPath.map((endpoint) => {
      const pathless =
        endpoint.role === 'create' && endpoint.creates.length === 0 && pathlessResource(endpoint, byPath);
      return pathless ? { ...endpoint, creates: [pathless] } : endpoint;
    });
    for (const resource of this.resources) {
      if (resource.read && !isAllowed(resource.read)) resource.read = undefined;
      if (resource.remove && !isAllowed(resource.remove)) resource.remove = undefined;
    }
    this.#byId = new Map(this.all.map((endpoint) => [endpoint.operation.id, endpoint]));
  }

  get(operationId: string): Endpoint {
    const endpoint = this.#byId.get(operationId);
    if (endpoint === undefined) throw new RangeError(`The schema has no operation ${operationId}.`);
    return endpoint;
  }

  resourcesCalled(nouns: readonly string[]): readonly Resource[] {
    return nouns.flatMap((noun) => this.#kindCalled(noun).resources);
  }

  creatorsOf(nouns: readonly string[]): readonly Endpoint[] {
    return nouns.flatMap((noun) => this.#kindCalled(noun).creators);
  }

  #kindCalled(noun: string): Kind {
    let kind = this.#kinds.get(noun);
    if (kind === undefined) {
      const isCalled = ({ nouns }: Resource | Endpoint): boolean => sharesNoun(nouns, [noun]);
      kind = {
        resources: this.resources.filter(isCalled),
        creators: this.all.filter((endpoint) => endpoint.role === 'create' && isCalled(endpoint)),
      };
      this.#kinds.set(noun, kind);
    }
    return kind;
  }
}

/** A PUT or POST to an item's own address creates it where it is absent. */
export function mayCreateItem({ operation, route, role }: Endpoint): boolean {
  return role === 'update' && route.item?.shape === route.shape && operation.method !== 'PATCH';
}

export function mayDeleteEverything({ operation, route, role }: Endpoint): boolean {
  const namesTarget = operation.body?.required === true || operation.parameters.some(({ required }) => required);
  return role === 'delete' && route.stops.length === 0 && !namesTarget;
}
