import { type Endpoint, mayCreateItem } from '../api/endpoints.ts';
import { type Json, type JsonObject, setProperty } from '../api/json.ts';
import type { Resource } from '../api/resources.ts';
import type { Link } from '../learn/links.ts';
import type { Source } from '../learn/sources.ts';
import { childPointer } from '../api/pointer.ts';
import { isReference } from '../scenario/slice.ts';
import { Tally } from '../learn/tally.ts';
import type { Visit } from '../scenario/visit.ts';
import { type Instance, isLive } from './instances.ts';
import type { Intent } from './intent.ts';
import type { Guess, Location } from './location.ts';
import type { Session } from './session.ts';
import type { Need } from './supplier.ts';

type Found = Instance | (Pick<Guess, 'tally' | 'discovered'> & { readonly own: readonly (Json | undefined)[] });

/** Decides which instances a call's path leads through, and creates them where need be. */
export class Locator {
  constructor(readonly session: Session) {}

  /** With `wantsNew`, the last resource is one that no other call has touched, where it can be. */
  async locate(endpoint: Endpoint, intent: Intent, wantsNew: boolean): Promise<Location> {
    const { stops, parameters } = endpoint.route;
    const path: JsonObject = {};
    const instances: Instance[] = [];
    const guesses: Guess[] = [];
    for (const { resource, start, end } of stops) {
      const isLast = end === parameters.length;
      const need = { pinned: [...instances, ...(intent.pinned ?? [])], callers: [...(intent.callers ?? []), endpoint] };
      const found =
        intent.pinned?.find((pin) => pin.resource === resource) ??
        (isLast ? this.#newAddress(endpoint, intent) : undefined) ??
        (guesses.length > 0 ? this.#besideEarlier(resource, Object.values(path).at(-1)) : undefined) ??
        (guesses.length > 0 || (isLast && wantsNew)
          ? undefined
          : this.#reuse(endpoint, resource, instances.at(-1), isLast)) ??
        (await this.#find(endpoint, resource, need));
      const own = 'address' in found ? found.inputs.slice(start) : found.own;
      own.forEach(
        (value, index) => value !== undefined && setProperty(path, parameters[start + index]?.name ?? '', value),
      );
      if ('address' in found) instances.push(found);
      else
        guesses.push({
          resource,
          tally: found.tally,
          isLinked: own.length > 0 && !own.includes(undefined),
          discovered: found.discovered,
        });
    }
    return { path, instances, guesses };
  }

  #newAddress(endpoint: Endpoint, { createsItem }: Intent): Found | undefined {
    if (!mayCreateItem(endpoint)) return undefined;
    const { onNew, viability } = this.session.knowledge.profileOf(endpoint);
    const share = onNew.weight / (onNew.weight + viability.weight);
    return createsItem || this.session.random.chance(Math.min(share, onNew.hasWorked ? 0.6 : 0.3))
      ? { own: [], tally: onNew }
      : undefined;
  }

  /** The rest of a compound key stands in the same object as its start. */
  #besideEarlier({ parameters }: Resource, earlier: Json | undefined): Found | undefined {
    if (!isReference(earlier) || earlier.from !== 'response') return undefined;
    const holder = earlier.pointer.slice(0, earlier.pointer.lastIndexOf('/'));
    const visit = this.session.trace.visits[earlier.step] as Visit;
    const own = parameters.map(({ name }) => visit.referenceTo(earlier.from, childPointer(holder, name)));
    const isThere = own.every((each) => each.pointer !== earlier.pointer && visit.scalarAt(each));
    return isThere && this.session.random.chance(0.8) ? { own, tally: new Tally(1) } : undefined;
  }

  #reuse(endpoint: Endpoint, resource: Resource, parent: Instance | undefined, isLast: boolean): Instance | undefined {
    const { instances, random, trace, knowledge } = this.session;
    const isAimedAt = isLast && endpoint.role !== 'read';
    // Deleting what the scenario has built on throws that work away.
    const isCostlyLoss =
      endpoint.role === 'delete' && endpoint.route.item === resource && resource.operations.length > 4;
    const isStruggling = knowledge.profileOf(endpoint).viability.mean < 0.3;
    const isDear = resource.operations.length > 20;
    if (!random.chance(isCostlyLoss ? 0.3 : isDear ? 0.985 : isLast && isStruggling ? 0.6 : 0.92)) return undefined;
    const known = instances.of(resource).filter((instance) => instance.parent === parent && isLive(instance));
    const foreign = endpoint.role === 'read' ? 0.2 : this.session.appetiteForForeign(endpoint, resource);
    // The more a scenario has done with an instance, the more state there is to meet.
    const chosen = random.weighted(
      known,
      ({ address, isOurs }) => (1 + trace.visitsAt(address).length) * (isOurs ? 1 : foreign),
    );
    return chosen?.isOurs || random.chance(isAimedAt || isDear ? foreign : 0.7) ? chosen : undefined;
  }

  async #find(endpoint: Endpoint, resource: Resource, need: Need): Promise<Found> {
    const { knowledge, random, supplier } = this.session;
    const ways = knowledge.waysTo(resource);
    const foreign = endpoint.role === 'read' ? 1 : Math.max(this.session.appetiteForForeign(endpoint, resource), 0.01);
    for (let tries = 0; tries < 3; tries++) {
      const way = random.weighted(
        ways,
        (each) => knowledge.weightOf(each) * (each.link && each.link.producer.role !== 'read' ? 1 : foreign),
      );
      if (way === undefined || way.draw) break;
      const nearby = way.link
        ? undefined
        : resource.parameters[0] && supplier.nearby(resource.parameters[0].schema, need);
      if (nearby) return { own: [nearby.reference], tally: way.tally, discovered: nearby.link };
      const found = way.link && (await this.#through(way, way.link, resource, need));
      if (found) return found;
      way.tally.add(0, 0.3);
    }
    return { own: [], tally: (ways[0] as Source).tally };
  }

  async #through({ tally }: Source, link: Link, resource: Resource, need: Need): Promise<Found | undefined> {
    const { supplier, trace, instances, random } = this.session;
    const schemas = resource.parameters.map(({ schema }) => schema);
    const makesOne = link.producer.creates.includes(resource) || link.producer.route.item === resource;
    const earlier = !makesOne || random.chance(0.2) ? supplier.recall(link.producer, need) : undefined;
    const position = random.fraction();
    const recalled = earlier && supplier.follow(link, earlier, schemas, position);
    const visit = recalled ? earlier : await supplier.produce(link.producer, need);
    if (visit === undefined) return undefined;
    const created = instances.at(trace.holdingsFrom(visit).find((holding) => holding.resource === resource)?.address);
    if (created && created.parent === need.pinned.find((pin) => pin.resource === resource.parent)) {
      tally.add(1, 0.3);
      return created;
    }
    const own = recalled ?? supplier.follow(link, visit, schemas, position);
    return own && { own, tally };
  }
}
