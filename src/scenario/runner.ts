import type { Endpoint, Endpoints } from '../api/endpoints.ts';
import { type Json, type JsonObject, type Scalar, setProperty } from '../api/json.ts';
import type { Operation } from '../api/operation.ts';
import { childOf, withValueAt } from '../api/pointer.ts';
import type { Resource } from '../api/resources.ts';
import type { Base } from '../http/base-url.ts';
import type { Call, Inputs } from '../http/call.ts';
import { compileCall, keepsRoute } from '../http/compile-call.ts';
import type { WireRequest } from '../http/exchange.ts';
import type { Gateway } from '../http/gateway.ts';
import { fillTemplate } from '../http/template.ts';
import type { FreshValues } from '../values/fresh-values.ts';
import { type Hole, isHole } from '../values/hole.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import { Claims } from './claims.ts';
import type { Fixture } from './fixtures.ts';
import { Guard, type Objection, type Safety } from './guard/guard.ts';
import type { Journal } from './journal.ts';
import { mapLeaves } from './leaves.ts';
import type { Step } from './scenario.ts';
import { Tidier } from './tidier.ts';
import { showSameThing } from './proof-of-creation.ts';
import { type Peek, Trace } from './trace.ts';
import { Upserts } from './upserts.ts';
import { type Filled, Visit } from './visit.ts';

export interface RunnerParts {
  readonly endpoints: Endpoints;
  readonly base: Base;
  readonly gateway: Gateway;
  readonly safety: Safety;
  readonly freshValues: FreshValues;
  readonly journal: Journal;
  /** Hears of every answered call, the runner's own reads and deletes included. */
  readonly onVisit?: (visit: Visit) => void;
  readonly canCreateWith?: (creator: Endpoint) => boolean;
}

/** Executes steps, for the search, the shrinker and replays alike. */
export class Runner {
  readonly guard: Guard;
  readonly tidier: Tidier;
  readonly #parts: RunnerParts;
  readonly #claims: Claims;

  constructor(parts: RunnerParts) {
    this.#parts = parts;
    const peek =
      (tidying: boolean): Peek =>
      async (trace, resource, values, user) =>
        resource.read && this.#send(this.#aimAt(resource.read, values, user), trace, tidying, -1);
    const { endpoints, safety, canCreateWith = (): boolean => true } = parts;
    const upserts = new Upserts((creation, trace, judge) => this.#resend(creation, trace, judge));
    const isUpsert = (creator: Endpoint): boolean => upserts.isUpsert(creator);
    this.guard = new Guard(safety.disposable, {
      endpoints,
      fixtures: safety.fixtures,
      peek: peek(false),
      canCreateWith,
      isUpsert,
    });
    this.#claims = new Claims(
      peek(true),
      (creation, trace) => safety.disposable || upserts.isSurelyNew(creation, trace),
    );
    const removal = ({ remove, idPointer }: Resource, values: readonly Json[], user?: string): Filled =>
      this.#aimAt(remove as Operation, values, user, idPointer);
    this.tidier = new Tidier(parts, {
      peek: peek(true),
      requestFor: (resource, values) => {
        const { method, target, headers, body } = this.#requestOf(removal(resource, values));
        return { method, url: parts.base.origin + target, ...(body && { headers, body: body.toString() }) };
      },
      remove: (trace, resource, values, user) => this.#send(removal(resource, values, user), trace, true, -1),
    });
  }

  /** Adds the step to the trace, unless there is an objection to sending it. */
  async perform(step: Step, trace: Trace): Promise<Visit | Objection> {
    const filled = this.#fill(step, trace);
    if (filled === undefined) return { reason: 'unresolved' };
    const user = this.#parts.gateway.userNamed(step.call.user);
    const objection = await this.guard.objection(filled, trace, user);
    if (objection) return objection;
    if (step.pause) await sleep(step.pause);
    const visit = await this.#send(filled, trace, false, trace.visits.length);
    trace.add(visit);
    if (visit.isWrite) this.tidier.note(visit, await this.#claims.from(visit, trace), trace);
    return visit;
  }

  /** Whether a read finds nothing at the fixture's address. */
  async isMissing({ resource, values }: Fixture): Promise<boolean> {
    return (await this.guard.terrain.peek(new Trace(), resource, values))?.foundNothing === true;
  }

  /** Performs steps in order; undefined when one of them could not be sent. */
  async performAll(steps: readonly Step[], trace: Trace): Promise<Visit | undefined> {
    for (const step of steps) if (!((await this.perform(step, trace)) instanceof Visit)) return undefined;
    return trace.visits.at(-1);
  }

  /** The second creation, where it is one, is deleted at once. */
  async #resend(creation: Visit, { alone, freshValues }: Trace, judge: (twin: Visit) => void): Promise<void> {
    const scratch = Object.assign(new Trace(), { alone, freshValues });
    const step = { call: { ...creation.step.call, inputs: creation.inputs } };
    const { endpoint, inputs, pathValues } = creation;
    const twin = await this.#send({ step, endpoint, inputs, pathValues, holes: new Map() }, scratch, true, 0);
    scratch.add(twin);
    judge(twin);
    if (!twin.succeeded || showSameThing(creation, twin)) return;
    this.tidier.note(twin, await this.#claims.from(twin, scratch), scratch);
    await this.tidier.tidy(scratch);
  }

  #fill(step: Step, trace: Trace): Filled | undefined {
    const endpoint = this.#parts.endpoints.get(step.call.operation);
    const holes = new Map<Hole, Scalar>();
    let isResolved = true;
    const inputs = mapLeaves(step.call.inputs, (leaf) => {
      if (!isHole(leaf)) return leaf;
      const value = holes.get(leaf) ?? this.#valueOf(leaf, trace);
      if (value === undefined) isResolved = false;
      holes.set(leaf, value ?? null);
      return value ?? null;
    }) as Inputs;
    const pathValues = endpoint.route.parameters.map(({ name }) => childOf(inputs.path, name) ?? null);
    return isResolved && pathValues.every(keepsRoute) ? { step, endpoint, inputs, holes, pathValues } : undefined;
  }

  #valueOf(hole: Hole, trace: Trace): Scalar | undefined {
    if (hole.$hole === 'reference') return trace.visits[hole.step]?.scalarAt(hole);
    const value = this.#parts.freshValues.next(hole);
    trace.freshValues.add(value);
    return value;
  }

  #aimAt(operation: Operation, pathValues: readonly Json[], user: string | undefined, idPointer?: string): Filled {
    const endpoint = this.#parts.endpoints.get(operation.id);
    const bare = callAt(endpoint, pathValues, user);
    const call = idPointer ? { ...bare, inputs: withValueAt(bare.inputs, idPointer, pathValues[0]) } : bare;
    return { step: { call }, endpoint, inputs: call.inputs, holes: new Map(), pathValues };
  }

  #requestOf({ endpoint: { operation }, step, holes }: Filled): WireRequest {
    const template = compileCall(operation, step.call, this.#parts.base.pathOf(operation));
    return fillTemplate(template, (hole) => holes.get(hole) ?? null);
  }

  async #send(filled: Filled, trace: Trace, tidying: boolean, index: number): Promise<Visit> {
    const dispatch = { operation: filled.endpoint.operation, user: filled.step.call.user, alone: trace.alone, tidying };
    const visit = new Visit(filled, index, await this.#parts.gateway.send(this.#requestOf(filled), dispatch));
    this.#parts.onVisit?.(visit);
    return visit;
  }
}

/** A call with nothing but its path's values. */
export function callAt(endpoint: Endpoint, pathValues: readonly Json[], user: string | undefined): Call {
  const path: JsonObject = {};
  endpoint.route.parameters.forEach(({ name }, index) => setProperty(path, name, pathValues[index] ?? null));
  return { operation: endpoint.operation.id, user, inputs: { path } };
}
