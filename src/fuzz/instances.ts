import type { Json } from '../api/json.ts';
import { addressOf, type Resource } from '../api/resources.ts';
import { pathReferences } from '../scenario/holding.ts';
import type { Fixture } from '../scenario/fixtures.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';

/** One thing that a scenario knows to exist, or to have existed. */
export interface Instance {
  readonly resource: Resource;
  readonly address: string;
  readonly parent: Instance | undefined;
  /** What a call's inputs hold for each placeholder up to the resource's own. */
  readonly inputs: readonly Json[];
  /** Created by this scenario, or lent to it. */
  isOurs: boolean;
  isDeleted: boolean;
}

export function isLive(instance: Instance | undefined): boolean {
  return instance === undefined || (!instance.isDeleted && isLive(instance.parent));
}

/** The instances that one scenario has met. */
export class Instances {
  readonly #byAddress = new Map<string, Instance>();
  readonly #byResource = new Map<Resource, Instance[]>();

  constructor(fixtures: readonly Fixture[]) {
    for (const { resource, values } of fixtures) this.#register(resource, values, values).isOurs = true;
  }

  at(address: string | undefined): Instance | undefined {
    return this.#byAddress.get(address ?? '');
  }

  of(resource: Resource): readonly Instance[] {
    return this.#byResource.get(resource) ?? [];
  }

  /** The instances on a visit's path, outermost first, as far as they are known. */
  along(visit: Visit): Instance[] {
    return visit.addresses.map((address) => this.at(address)).filter((instance) => instance !== undefined);
  }

  note(visit: Visit, trace: Trace): void {
    const { role, route } = visit.endpoint;
    const last = route.stops.at(-1)?.resource;
    if (!visit.succeeded && !trace.creations.has(visit)) return;
    if (last && this.at(visit.addresses.at(-1)) === undefined)
      this.#register(last, pathReferences(visit), visit.pathValues);
    const target = route.item && this.at(visit.addresses.at(-1));
    if (target && visit.isWrite) target.isDeleted = role === 'delete';
    for (const { resource, references, values, movedFrom } of trace.holdingsFrom(visit)) {
      const created = this.#register(resource, references, values);
      created.isOurs = true;
      created.isDeleted = false;
      const vacated = this.at(movedFrom?.address);
      if (vacated) vacated.isDeleted = true;
    }
  }

  #register(resource: Resource, inputs: readonly Json[], values: readonly Json[]): Instance {
    const address = addressOf(resource, values);
    const known = this.at(address);
    if (known) return known;
    const above = values.length - resource.parameters.length;
    const parent = resource.parent && this.#register(resource.parent, inputs.slice(0, above), values.slice(0, above));
    const instance: Instance = { resource, address, parent, inputs, isOurs: false, isDeleted: false };
    this.#byAddress.set(address, instance);
    this.#byResource.set(resource, [...this.of(resource), instance]);
    return instance;
  }
}
