import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Endpoint } from '../api/endpoints.ts';
import { BudgetSpent } from '../http/budget.ts';
import type { Concurrency } from '../http/concurrency.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Random } from '../values/random.ts';
import { Corpus } from './corpus.ts';
import { Novelty } from './novelty.ts';
import { Scheduler } from './scheduler.ts';
import type { SearchParts } from './search-parts.ts';
import { Session } from './session.ts';
import { advance } from './strategies/advance.ts';
import { Combine } from './strategies/combine.ts';
import { Dictate } from './strategies/dictate.ts';
import { explore } from './strategies/explore.ts';
import { Garble } from './strategies/garble.ts';
import { mirror } from './strategies/mirror.ts';
import { Mutate } from './strategies/mutate.ts';
import { orphan } from './strategies/orphan.ts';
import { regrow } from './strategies/regrow.ts';
import { repair } from './strategies/repair.ts';
import { repeat } from './strategies/repeat.ts';
import { Spread } from './strategies/spread.ts';
import type { Strategy } from './strategies/strategy.ts';
import { stray } from './strategies/stray.ts';
import type { Triage } from './triage/triage.ts';

const TURNS_PER_SCENARIO = 60;
const CALLS_PER_TURN = 3;
const STALL_CHECK = 400;
/** Scenarios in a row that send nothing, after which there is nothing that may be sent. */
const MOST_IDLE_SCENARIOS = 20;

/** Runs scenarios side by side until the budget is spent. */
export class Search {
  /** The latest steps that were answered, for when the API dies between requests. */
  latest: { readonly visit: Visit; readonly trace: Trace } | undefined;
  readonly #parts: SearchParts;
  readonly #scheduler: Scheduler;
  readonly #corpus: Corpus;
  readonly #novelty = new Novelty();
  readonly #spread: Spread;
  readonly #strategies: readonly Strategy[];
  readonly #workers = new Set<Promise<void>>();
  #idleScenarios = 0;
  #failure: { error: unknown } | undefined;

  constructor(
    parts: Omit<SearchParts, 'observe'>,
    targets: readonly Endpoint[],
    readonly triage: Triage,
    readonly concurrency: Concurrency,
    readonly random: Random,
  ) {
    this.#parts = { ...parts, observe: (visit, { trace, random: own }) => this.#observe(visit, trace, own) };
    this.#corpus = new Corpus(parts.knowledge);
    this.#spread = new Spread(targets);
    const spoiling = [new Mutate(this.#spread), new Garble(this.#spread)];
    this.#strategies = [
      explore,
      repair,
      mirror,
      advance,
      new Dictate(),
      new Combine(),
      ...spoiling,
      repeat,
      orphan,
      stray,
    ];
    this.#scheduler = new Scheduler(
      targets,
      parts.knowledge,
      parts.safety.disposable ? new Map() : parts.runner.tidier.undeletable,
    );
  }

  /** Rejects with whatever stopped it early, once every scenario has cleaned up. */
  async run(): Promise<void> {
    this.#staff();
    // A few hanging requests must not hold up the whole run.
    const watch = setInterval(() => {
      this.concurrency.growIfStalled();
      this.#staff();
    }, STALL_CHECK);
    while (this.#workers.size > 0) await Promise.all(this.#workers);
    clearInterval(watch);
    if (this.#failure) throw this.#failure.error;
  }

  get #isOver(): boolean {
    return !this.#parts.budget.hasRoom || this.#idleScenarios >= MOST_IDLE_SCENARIOS;
  }

  #staff(): void {
    while (this.#workers.size < this.concurrency.limit && !this.#isOver) {
      const worker: Promise<void> = this.#work()
        .catch((error: unknown) => this.#stopFor(error))
        .then(() => {
          this.#workers.delete(worker);
          this.#staff();
        });
      this.#workers.add(worker);
    }
  }

  #stopFor(error: unknown): void {
    if (error instanceof BudgetSpent) return;
    this.#failure ??= { error };
    this.#parts.budget.windDown(5000);
  }

  /** One scenario, or one finding's replays. */
  async #work(): Promise<void> {
    const random = this.random.fork();
    await yieldToEvents();
    if (this.triage.queue.isDue) return this.triage.resolveNext();
    const session = new Session(this.#parts, random);
    try {
      await (this.#scheduler.opening.length > 0 ? this.#open(session) : this.#roam(session));
    } catch (error) {
      this.#stopFor(error);
    }
    this.#idleScenarios = session.trace.visits.length === 0 ? this.#idleScenarios + 1 : 0;
    await this.#parts.runner.tidier.tidy(session.trace);
  }

  async #open(session: Session): Promise<void> {
    const { opening } = this.#scheduler;
    for (let endpoint = opening.shift(); endpoint; endpoint = session.isFull ? undefined : opening.shift()) {
      await session.call(endpoint, { density: 0 });
      this.#staff();
    }
  }

  async #roam(session: Session): Promise<void> {
    const { knowledge } = this.#parts;
    const { random, trace } = session;
    if (random.chance(0.4)) await regrow(this.#corpus, session);
    let endpoint = trace.visits.at(-1)?.endpoint;
    for (let turn = 0; turn < TURNS_PER_SCENARIO && !session.isFull; turn++) {
      endpoint = this.#scheduler.next(random, endpoint);
      if (endpoint === undefined) return;
      const profile = knowledge.profileOf(endpoint);
      const before = trace.visits.length;
      for (let call = random.integer(1, CALLS_PER_TURN); call > 0; call--) {
        await random.weighted(this.#strategies, (each) => each.appeal(profile, session))?.play(profile, session);
      }
      const visits = trace.visits.slice(before);
      this.#scheduler.noteTurn(endpoint, 1 + knowledge.costOf(visits.map((visit) => visit.endpoint)) / 6);
      if (random.chance(0.6)) await this.#spread.play(session, this.#scheduler.relativesOf(endpoint));
      // The pool of workers follows the limit up at once, and down as scenarios end.
      this.#staff();
      if (this.triage.queue.isUrgent || (turn > 10 && this.#workers.size > 2 * this.concurrency.limit)) return;
    }
  }

  #observe(visit: Visit, trace: Trace, random: Random): void {
    const { knowledge } = this.#parts;
    const isNew = this.#novelty.isNew(visit);
    this.#scheduler.noteAnswer(visit.endpoint, isNew);
    if (isNew) this.#corpus.add(visit, trace, random);
    if (isNew && visit.succeeded) knowledge.outputs.observe(visit);
    if (visit.succeeded && (isNew || random.chance(0.1))) {
      knowledge.pools.harvest(visit.json, random);
      knowledge.pools.harvest(visit.inputs, random);
    }
    if (visit.status > 0) this.latest = { visit, trace };
    this.triage.judge(visit, trace);
  }
}
