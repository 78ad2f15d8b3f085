import { type Endpoint, mayDeleteEverything } from '../api/endpoints.ts';
import type { Resource } from '../api/resources.ts';
import { readBackOf } from '../checks/read-back.ts';
import type { Call } from '../http/call.ts';
import { Draft } from '../learn/draft.ts';
import type { Knowledge } from '../learn/knowledge.ts';
import type { Profile } from '../learn/profile.ts';
import type { Objection } from '../scenario/guard/guard.ts';
import type { Step } from '../scenario/scenario.ts';
import { Trace } from '../scenario/trace.ts';
import { Visit } from '../scenario/visit.ts';
import type { Random } from '../values/random.ts';
import { learnFrom } from './attempt.ts';
import { fillGaps } from './fill-gaps.ts';
import { Instances } from './instances.ts';
import type { Intent } from './intent.ts';
import { Locator } from './locator.ts';
import { prepare } from './prepare.ts';
import type { SearchParts } from './search-parts.ts';
import { Supplier } from './supplier.ts';

const MOST_STEPS = 250;
/** After this many requests to an operation, only some scenarios read back what it writes. */
const WELL_TRIED = 1500;
/** A bulk delete pulls the ground from under every other scenario, so it waits for this share of the run. */
const TIME_FOR_BULK_DELETES = 0.92;
const MOST_BYTES = 2 * 1024 * 1024;

/** One scenario in the making: each call is decided on what the earlier ones answered. */
export class Session {
  readonly trace = new Trace();
  readonly instances: Instances;
  readonly knowledge: Knowledge;
  readonly supplier = new Supplier(this);
  readonly #locator = new Locator(this);
  readonly #successes = new Map<Endpoint, Visit[]>();
  readonly #user: string;
  readonly #readsBack: boolean;

  constructor(
    readonly parts: SearchParts,
    readonly random: Random,
  ) {
    this.knowledge = parts.knowledge;
    this.instances = new Instances(parts.safety.fixtures);
    this.#readsBack = random.chance(0.25);
    this.#user = random.pick(parts.users) ?? '';
  }

  get isFull(): boolean {
    return this.trace.visits.length >= MOST_STEPS || this.trace.size >= MOST_BYTES;
  }

  successesOf(endpoint: Endpoint): readonly Visit[] {
    return this.#successes.get(endpoint) ?? [];
  }

  /** How readily, from 0 to 1, a write is aimed at an instance that the scenario did not create. */
  appetiteForForeign({ role }: Endpoint, resource: Resource): number {
    const { safety, endpoints, budget } = this.parts;
    const isCreatable = endpoints
      .creatorsOf(resource.nouns)
      .some((creator) => this.knowledge.profileOf(creator).viability.mean > 0.1);
    if (!safety.disposable && safety.fixtures.length > 0) return 0.3;
    if (!safety.disposable) return role === 'create' && !isCreatable ? 1 : 0;
    // What was there before is deleted late, when other operations have had their use of it.
    if (role === 'delete' && resource.parent === undefined && budget.usedShare < 0.7) return 0.005;
    return isCreatable ? 0.1 : 1;
  }

  /** Calls an operation, after whatever other calls it needs. Undefined when nothing was sent. */
  async call(endpoint: Endpoint, intent: Intent): Promise<Visit | undefined> {
    const { knowledge, random } = this;
    const { budget } = this.parts;
    if (mayDeleteEverything(endpoint) && budget.sent > 0 && budget.usedShare < TIME_FOR_BULK_DELETES) return undefined;
    const profile = knowledge.profileOf(endpoint);
    const preparation = intent.preparation ? undefined : profile.preparations.choose(random);
    const writes = intent.preparation ?? preparation?.writes ?? [];
    // A flow needs a resource in its first state, but one with many operations is too dear to make anew each time.
    const hasFewStates = (endpoint.route.stops.at(-1)?.resource.operations.length ?? 0) <= 16;
    const location = await this.#locator.locate(endpoint, intent, writes.length > 0 && hasFewStates);
    const need = {
      pinned: [...location.instances, ...(intent.pinned ?? [])],
      callers: [...(intent.callers ?? []), endpoint],
    };
    if (writes.length > 0) await prepare(writes, location.instances.at(-1), need, this);

    const form =
      intent.form ?? profile.forms.find(({ root }) => root === intent.base?.root) ?? profile.chooseForm(random);
    const draft = new Draft(form.root, form.mediaType, location.path, intent, {
      random,
      sourcesOf: (field) => knowledge.sourcesOf(endpoint, field),
      weightOf: (source) => knowledge.weightOf(source),
    });
    const discovered = draft.gaps.length > 0 ? await fillGaps(draft, need, this) : undefined;
    const drafted: Call = {
      operation: endpoint.operation.id,
      user: this.#userFor(profile),
      inputs: draft.inputs,
      mediaType: form.mediaType,
    };
    const call = intent.tamper ? intent.tamper(drafted) : drafted;
    const result = call && (await this.perform({ call }));
    const tallies = [form.tally, preparation?.tally];
    if (result && !intent.tamper) learnFrom({ profile, location, draft, discovered, tallies }, result, this);
    return result instanceof Visit ? result : undefined;
  }

  /** Sends a step as it is, judges the answer, and follows a write with the read that the checks ask for. */
  async perform(step: Step, followsUp = true): Promise<Visit | Objection> {
    const { runner, endpoints, observe } = this.parts;
    const visit = await runner.perform(step, this.trace);
    if (!(visit instanceof Visit)) return visit;
    this.instances.note(visit, this.trace);
    if (visit.succeeded) {
      const earlier = this.#successes.get(visit.endpoint);
      if (earlier) earlier.push(visit);
      else this.#successes.set(visit.endpoint, [visit]);
    }
    observe(visit, this);
    const isDue = this.#readsBack || this.knowledge.profileOf(visit.endpoint).requests < WELL_TRIED;
    const readBack = followsUp && isDue && visit.isWrite ? readBackOf(visit, this.trace, endpoints) : undefined;
    if (readBack) await this.perform({ call: readBack });
    return visit;
  }

  #userFor(profile: Profile): string {
    const { users } = this.parts;
    if (users.length === 1 || profile.admission(this.#user).mean > 0.3) return this.#user;
    return this.random.weighted(users, (user) => profile.admission(user).weight) ?? this.#user;
  }
}
