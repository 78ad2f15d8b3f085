import { type Endpoint, type Endpoints, mayCreateItem } from '../api/endpoints.ts';
import { idNameOf, isPersonNoun, sharesNoun } from '../api/id-names.ts';
import type { Json } from '../api/json.ts';
import { childPointer, valueAt } from '../api/pointer.ts';
import { addressOf, type Resource, type Stop } from '../api/resources.ts';
import type { User } from '../http/auth/user.ts';
import { freshFor } from '../values/fresh.ts';
import type { Peek } from './claims.ts';
import { entityOf } from './entity.ts';
import type { Fixture } from './fixtures.ts';
import { type Leaf, leavesOf } from './leaves.ts';
import { changesSignIn, locksOut, mayBeOwnCredential } from './lockout.ts';
import { type Referent, referentOf } from './referents.ts';
import type { Trace } from './trace.ts';
import { addressesOf, type Filled } from './visit.ts';

/** Why a call was not sent. */
export interface Objection {
  readonly reason: 'unsafe' | 'lock-out' | 'unresolved';
  /** The input at fault, where it is one input. */
  readonly pointer?: string;
}

export interface Safety {
  readonly disposable: boolean;
  readonly fixtures: readonly Fixture[];
}

/** Stands before every write, and keeps it off what was there before the run and off the run's own account. */
export class Guard {
  readonly #referents = new Map<string, Referent | undefined>();

  constructor(
    readonly endpoints: Endpoints,
    readonly safety: Safety,
    readonly peek: Peek,
    /** False once trying has shown that the user may not create with this operation. */
    readonly canCreateWith: (creator: Endpoint) => boolean,
  ) {}

  /** The objection that holds whatever the input. */
  standingObjection(endpoint: Endpoint, user: User): Objection | undefined {
    if (locksOut(endpoint, user)) return { reason: 'lock-out' };
    const { role, route, operation } = endpoint;
    if (this.safety.disposable || role === 'read' || role === 'create' || route.stops.length > 0) return undefined;
    const body = operation.body?.contents[0]?.schema.properties.keys() ?? [];
    const pointers = [
      ...[...body].map((name) => childPointer('/body', name)),
      ...operation.parameters.map((parameter) => childPointer(`/${parameter.in}`, parameter.name)),
    ];
    const namesTarget = pointers.some((pointer) => this.#referentOf(endpoint, pointer)?.kind === 'own-id');
    return namesTarget && this.#topResource(endpoint.nouns) ? undefined : { reason: 'unsafe' };
  }

  async objection(call: Filled, trace: Trace, user: User): Promise<Objection | undefined> {
    const { endpoint } = call;
    const standing = this.standingObjection(endpoint, user);
    if (standing || endpoint.role === 'read') return standing;
    const { disposable } = this.safety;
    if (disposable && !user.hasCredentials) return undefined;
    const { path: _, ...others } = call.inputs;
    const leaves = leavesOf(others);
    const target = leaves.find((leaf) => this.#isHeldTarget(leaf, endpoint, trace));
    const signIn = user.hasCredentials && !target && leaves.find(({ name }) => changesSignIn(endpoint, name));
    if (signIn) return { reason: 'lock-out', pointer: signIn.pointer };
    const outermost = endpoint.route.stops[0]?.resource ?? this.#topResource(endpoint.nouns);
    if (disposable && !(outermost && mayBeOwnCredential(outermost))) return undefined;

    const reason = disposable ? 'lock-out' : 'unsafe';
    const stop = disposable && endpoint.role === 'create' ? undefined : await this.#foreignStop(call, trace);
    if (stop) return { reason, pointer: childPointer('/path', endpoint.route.parameters[stop.end - 1]?.name ?? '') };
    for (const leaf of leaves) {
      const referent = this.#referentOf(endpoint, leaf.pointer);
      if (referent === undefined || (disposable && referent.kind !== 'own-id')) continue;
      if (!(await this.#mayName(referent, leaf, call, trace))) return { reason, pointer: leaf.pointer };
    }
    const isAimless = endpoint.role !== 'create' && endpoint.route.stops.length === 0 && target === undefined;
    return isAimless && !disposable ? { reason } : undefined;
  }

  /** The first resource in the path that the call may not touch. */
  async #foreignStop(call: Filled, trace: Trace): Promise<Stop | undefined> {
    const { role, route } = call.endpoint;
    const addresses = addressesOf(call);
    const lent = addresses.findLastIndex((address) => this.safety.fixtures.some((each) => each.address === address));
    if (lent >= 0 && lent === addresses.length - 1 && role !== 'create') return route.stops[lent];
    const held = addresses.findLastIndex((address) => trace.holdings.has(address));
    for (const stop of route.stops.slice(Math.max(held, lent) + 1)) {
      const { resource, start, end } = stop;
      const own = call.pathValues.slice(start, end);
      const isPerson = resource.nouns.some(isPersonNoun);
      if (this.#hasCreated(resource.nouns, own, trace) && this.#isAlias(resource)) continue;
      if (lent >= 0 && !isPerson && !this.#isAlias(resource)) continue;
      if (role === 'create' && !isPerson && !this.#isCreatable(resource.nouns)) continue;
      if (!own.some((value) => trace.isMadeUp(value))) return stop;
      const read = await this.peek(trace, resource, call.pathValues.slice(0, end), call.step.call.user);
      const isNewName =
        mayCreateItem(call.endpoint) && own.some((value) => typeof value === 'string' && trace.freshValues.has(value));
      if (read ? !read.foundNothing && read.status !== 400 && read.status !== 422 : !isNewName) return stop;
    }
    return undefined;
  }

  async #mayName(
    { kind, nouns }: Referent,
    { value, pointer, name }: Leaf,
    call: Filled,
    trace: Trace,
  ): Promise<boolean> {
    if (typeof value === 'object' || typeof value === 'boolean' || value === '') return true;
    const { role, route, operation } = call.endpoint;
    if (kind === 'own-id') {
      if (value === call.pathValues.at(-1) || this.#hasCreated(nouns, [value], trace)) return true;
      if (!trace.isMadeUp(value)) return false;
      const resource = route.stops.length === 0 ? this.#topResource(nouns) : undefined;
      return !(resource && (await this.peek(trace, resource, [value], call.step.call.user)))?.succeeded;
    }
    if (trace.isMadeUp(value) || this.#hasCreated(nouns, [value], trace)) return true;
    const schema = operation.body?.contents[0]?.schema.properties.get(name);
    if (schema?.enum?.includes(value)) return true;
    if (kind === 'own-name') {
      // A create may turn out to be an upsert by name.
      const couldBeFresh =
        schema !== undefined && valueAt(call.inputs, childPointer('/body', name)) === value && freshFor(schema, name);
      return role !== 'create' || route.stops.length > 0 || !couldBeFresh || pointer.startsWith('/query');
    }
    if (kind === 'person') return false;
    if (
      this.safety.fixtures.some(
        ({ resource, values }) => sharesNoun(resource.nouns, nouns) && values.at(-1) === String(value),
      )
    )
      return true;
    // Text names a child of the resource in the path, as a branch's name does; a number may name anyone's.
    const isScoped = this.endpoints
      .resourcesCalled(nouns)
      .some(({ parent }) => route.stops.some(({ resource }) => resource === parent));
    return (isScoped && !/^\d+$/.test(String(value))) || !this.#isCreatable(nouns);
  }

  #isHeldTarget({ pointer, value }: Leaf, endpoint: Endpoint, trace: Trace): boolean {
    if (endpoint.route.stops.length > 0 || pointer.split('/').length !== 3) return false;
    const referent = this.#referentOf(endpoint, pointer);
    const resource = referent?.kind === 'own-id' ? this.#topResource(referent.nouns) : undefined;
    return resource !== undefined && trace.holdings.has(addressOf(resource, [value]));
  }

  /** Whether the values identify something of that kind which the trace created. */
  #hasCreated(nouns: readonly string[], values: readonly Json[], trace: Trace): boolean {
    const isPerson = nouns.some(isPersonNoun);
    return trace.creations.some((creation) => {
      const own = creation.endpoint.nouns;
      if (!sharesNoun(own, nouns) && !(isPerson && own.includes('user'))) return false;
      const ids = Object.entries(entityOf(creation.json)?.fields ?? {}).filter(([key]) =>
        idNameOf(key).nouns.every((noun) => own.includes(noun)),
      );
      const known = [
        ...ids.map(([, id]) => id),
        ...trace.holdingsFrom(creation).flatMap(({ resource, values: all }) => all.slice(-resource.parameters.length)),
      ];
      return values.every((value) =>
        known.some((id) => typeof id !== 'object' && typeof value !== 'object' && String(id) === String(value)),
      );
    });
  }

  /** Whether the resource stands for one that lives elsewhere, as `/teams/{}/members/{user}` does. */
  #isAlias(resource: Resource): boolean {
    return (
      resource.nouns.some(isPersonNoun) ||
      this.endpoints.resourcesCalled(resource.nouns).some((other) => other.shape.length < resource.shape.length)
    );
  }

  #isCreatable(nouns: readonly string[]): boolean {
    return this.endpoints.creatorsOf(nouns).some(this.canCreateWith);
  }

  #topResource(nouns: readonly string[]): Resource | undefined {
    return this.endpoints
      .resourcesCalled(nouns)
      .find(({ parent, parameters }) => parent === undefined && parameters.length === 1);
  }

  #referentOf(endpoint: Endpoint, pointer: string): Referent | undefined {
    const key = endpoint.operation.id + pointer.replace(/\/\d+/g, '/0');
    if (this.#referents.size > 20_000) this.#referents.clear();
    if (!this.#referents.has(key)) this.#referents.set(key, referentOf(endpoint, pointer));
    return this.#referents.get(key);
  }
}
