import { UsageError } from '../api/usage-error.ts';
import type { User } from './auth/user.ts';
import { type Budget, BudgetSpent } from './budget.ts';
import { Client, isLocalFailure, type TlsOptions } from './client.ts';
import { Concurrency } from './concurrency.ts';
import { DeadlockWatch } from './deadlock-watch.ts';
import type { Exchange, WireRequest } from './exchange.ts';
import { Liveness } from './liveness.ts';
import { Pacer } from './pacer.ts';
import { type Called, SignInKeeper } from './sign-in-keeper.ts';
import { SoloGate } from './solo-gate.ts';

export interface GatewayOptions {
  readonly origin: string;
  readonly budget: Budget;
  readonly timeout: number;
  readonly tls?: TlsOptions;
  readonly ratePerMinute?: number;
  readonly concurrency?: number;
  /** Hears of what holds the run up. */
  readonly onNotice?: (message: string) => void;
}

export interface Dispatch {
  readonly operation: Called;
  readonly user: string | undefined;
  /** The sender holds the solo gate. */
  readonly alone: boolean;
  /** Part of the clean-up, which may use what the budget holds in reserve. */
  readonly tidying: boolean;
}

const RETRIES = 3;
/** In seconds, for a run with no time limit. */
const LONGEST_OPEN_PAUSE = 300;
/** A request that the end of the run cuts off after this many milliseconds is worth a word. */
const LONG_WAIT = 1000;

/** The one way to the API: every request is budgeted, paced and signed here. */
export class Gateway {
  readonly budget: Budget;
  readonly concurrency: Concurrency;
  readonly solo = new SoloGate();
  readonly #options: GatewayOptions;
  readonly #pacer: Pacer;
  readonly #liveness: Liveness;
  readonly #deadlock: DeadlockWatch;
  readonly #clients = new Map<string, Client>();
  readonly #keepers = new Map<string, SignInKeeper>();
  #hasAnswered = false;
  #isCancelled = false;
  #wasThrottled = false;
  #writes = 0;

  constructor(options: GatewayOptions) {
    this.#options = options;
    this.budget = options.budget;
    this.#pacer = new Pacer(options.ratePerMinute);
    this.concurrency = new Concurrency(this.#pacer.interval, options.concurrency);
    this.budget.tidyingTime = this.#pacer.interval;
    this.#deadlock = new DeadlockWatch(options.timeout);
    this.#liveness = new Liveness((timeout) => {
      return this.sendUnsigned(options.origin, { method: 'GET', target: '/', headers: [] }, timeout);
    });
    this.#clientFor(options.origin);
  }

  async signIn(users: readonly User[]): Promise<void> {
    for (const user of users) {
      this.#keepers.set(user.name, new SignInKeeper(user));
      await user.signIn();
    }
  }

  userNamed(name: string | undefined): User {
    return this.#keeperOf(name).user;
  }

  /** For logins and probes. */
  async sendUnsigned(origin: string, request: WireRequest, timeout: number = this.#options.timeout): Promise<Exchange> {
    if (this.#pacer.mustWait) await this.#awaitTurn(true);
    return this.#transmit(origin, request, this.budget.spend(true, timeout), timeout);
  }

  /** The exchange holds the request as it was given: credentials go on the wire and no further. */
  async send(request: WireRequest, dispatch: Dispatch): Promise<Exchange> {
    const { operation, alone, tidying } = dispatch;
    const { origin, timeout } = this.#options;
    const keeper = this.#keeperOf(dispatch.user);
    let renewed = false;
    for (let attempt = 0; ; attempt++) {
      if (keeper.user.expiresSoon) await keeper.renew();
      if (this.#liveness.outage) await this.#liveness.outage;
      do {
        while (!alone && this.solo.closed) await this.solo.closed;
        if (this.#pacer.mustWait) await this.#awaitTurn(tidying);
      } while (!alone && this.solo.closed);

      const { generation } = keeper.user;
      const allowed = this.budget.spend(tidying, timeout);
      const signed = await this.#transmit(origin, keeper.user.sign(request), allowed, timeout);
      const { response, failure, startedAt, duration } = signed;
      const exchange: Exchange = { request, response, failure, startedAt, duration };
      if (response === undefined) {
        if (failure && isLocalFailure(failure)) return exchange;
        if (failure?.kind === 'timeout' && operation.method !== 'GET') this.#deadlock.writeTimedOut(operation.id);
        const diagnosed = await this.#diagnose(exchange);
        if (diagnosed.failure?.kind !== 'unreachable' || attempt >= RETRIES) return diagnosed;
        continue;
      }
      this.#hasAnswered = true;
      keeper.user.observe(response);
      if (this.#pacer.heed(response)) {
        this.concurrency.backOff();
        if (this.#acceptPause(response.status) && attempt < RETRIES) continue;
      } else if (response.status >= 300 && !renewed && (await keeper.recover(operation, response.status, generation))) {
        renewed = true;
        continue;
      }
      keeper.note(operation, response.status, renewed);
      this.#measure(operation, response.status, duration);
      return exchange;
    }
  }

  /** Cuts off whatever is under way, and lets nothing more be sent. */
  cancel(): void {
    this.#isCancelled = true;
    for (const client of this.#clients.values()) client.abortAll();
  }

  async close(): Promise<void> {
    this.cancel();
    await Promise.all([...this.#clients.values()].map((client) => client.close()));
  }

  /** False when the run ends during the pause. Throws when that costs much of the run. */
  #acceptPause(status: number): boolean {
    const { pausedUntil } = this.#pacer;
    const { budget } = this;
    const seconds = Math.ceil((pausedUntil - performance.now()) / 1000);
    const outlasts =
      pausedUntil > budget.deadlineFor(true) || (budget.length === Infinity && seconds > LONGEST_OPEN_PAUSE);
    if (outlasts && budget.usedShare < 0.5) {
      budget.windDown(0);
      throw new UsageError(
        `The API answered ${status} and asks for a pause of ${seconds} s, which is too long for this run. Stay under its limit with --rate-per-minute.`,
      );
    }
    if (!this.#wasThrottled) this.#options.onNotice?.(`The API answered ${status}, so the run pauses as it asks.`);
    this.#wasThrottled = true;
    return !outlasts;
  }

  async #awaitTurn(tidying: boolean): Promise<void> {
    if (!(await this.#pacer.turn(() => this.budget.deadlineFor(tidying)))) throw new BudgetSpent();
  }

  async #transmit(origin: string, request: WireRequest, allowed: number, timeout: number): Promise<Exchange> {
    if (this.#isCancelled) throw new BudgetSpent();
    this.solo.enter();
    this.budget.underWay++;
    const exchange = await this.#clientFor(origin).send(request, allowed);
    this.budget.underWay--;
    this.solo.leave();
    const { failure } = exchange;
    const isCutShort = allowed < timeout && failure?.kind === 'timeout';
    if (failure && (this.#isCancelled || (isCutShort && allowed < LONG_WAIT))) throw new BudgetSpent();
    return isCutShort
      ? { ...exchange, failure: { kind: 'cut-short', message: `${failure.message}, when the run ended` } }
      : exchange;
  }

  async #diagnose(exchange: Exchange): Promise<Exchange> {
    const { kind, message } = exchange.failure ?? {};
    if (kind === 'cut-short' || (kind === 'malformed' && this.#hasAnswered)) return exchange;
    if (kind === 'timeout') this.concurrency.backOff();
    if (!this.#hasAnswered && (kind === 'unreachable' || !(await this.#liveness.isAlive()))) {
      throw new UsageError(
        `Cannot reach the API at ${this.#options.origin}: ${message?.replace(/^cannot reach \S+: /, '')}`,
      );
    }
    if ((await this.#liveness.isAlive()) || kind === 'unreachable') return exchange;
    return { ...exchange, failure: { kind: 'died', message: message ?? '' } };
  }

  #measure(operation: Called, status: number, duration: number): void {
    this.concurrency.observe(status < 300 ? operation.id : operation.method, duration);
    if (operation.method === 'GET' || status >= 300) return;
    this.#deadlock.writeSucceeded();
    const perWrite = duration / Math.sqrt(this.concurrency.limit);
    const share = 1 / Math.min(++this.#writes, 20);
    this.budget.tidyingTime = Math.max(this.#pacer.interval, (1 - share) * this.budget.tidyingTime + share * perWrite);
  }

  #keeperOf(name: string | undefined): SignInKeeper {
    const keeper = name === undefined ? this.#keepers.values().next().value : this.#keepers.get(name);
    if (keeper === undefined)
      throw new UsageError(`There are no credentials for user "${name}". Give them with --auth.`);
    return keeper;
  }

  #clientFor(origin: string): Client {
    let client = this.#clients.get(origin);
    if (client === undefined) {
      client = new Client(origin, { tls: this.#options.tls, timeout: this.#options.timeout });
      this.#clients.set(origin, client);
    }
    return client;
  }
}
