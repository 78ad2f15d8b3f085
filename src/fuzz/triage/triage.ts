import type { Endpoint } from '../../api/endpoints.ts';
import type { Check, Suspicion } from '../../checks/check.ts';
import type { Base } from '../../http/base-url.ts';
import type { Gateway } from '../../http/gateway.ts';
import type { Secrets } from '../../http/secrets.ts';
import type { Knowledge } from '../../learn/knowledge.ts';
import type { Finding } from '../../scenario/finding.ts';
import { Replayer } from '../../scenario/replayer.ts';
import type { Runner } from '../../scenario/runner.ts';
import type { ShrinkAdvice } from '../../scenario/shrink.ts';
import { withSources } from '../../scenario/slice.ts';
import type { Trace } from '../../scenario/trace.ts';
import type { Visit } from '../../scenario/visit.ts';
import { operationOf, type Sighting, writeDown } from './evidence.ts';
import { Findings, identityOf } from './findings.ts';
import { coreOf, type Lead, routesTo } from './lead.ts';
import { LeadQueue } from './lead-queue.ts';
import { MuteCauses } from './mute-causes.ts';
import { type Reproduction, reproduce } from './reproduce.ts';
import type { ServerLog } from './server-log.ts';

export interface TriageParts {
  readonly checks: readonly Check[];
  readonly runner: Runner;
  readonly gateway: Gateway;
  readonly base: Base;
  readonly secrets: Secrets;
  readonly knowledge: Knowledge;
  readonly advice: ShrinkAdvice;
  readonly serverLog?: ServerLog;
  /** Hears of each finding once it has been replayed. */
  readonly onFinding: (finding: Finding) => void;
}

export interface Waiting extends Lead {
  /** The identity of the check, operation and cause, before any telling apart. */
  readonly identity: string;
  /** The identity of the finding that stands for it meanwhile. */
  readonly group: string;
  readonly isFault: boolean;
}

/** How many sightings of a fault are replayed before it counts as one that does not repeat. */
const MOST_TRIES = 4;

/** Turns suspicions into findings: each once, shrunk, and replayed alone. */
export class Triage {
  readonly findings = new Findings();
  readonly queue: LeadQueue<Waiting>;
  readonly #parts: TriageParts;
  readonly #muteCauses = new Map<string, MuteCauses>();
  readonly #failedTries = new Map<string, number>();
  readonly #deservesAnotherTry = new Set<string>();
  readonly #openChecks = new Map<Endpoint, readonly Check[]>();

  constructor(parts: TriageParts) {
    this.#parts = parts;
    this.queue = new LeadQueue(parts.gateway.budget, parts.gateway.concurrency);
  }

  judge(visit: Visit, trace: Trace): void {
    const basePath = this.#parts.base.pathOf(visit.endpoint.operation);
    for (const check of this.#openChecks.get(visit.endpoint) ?? this.#parts.checks) {
      for (const suspicion of check.judge(visit, trace, basePath)) this.#consider(check, suspicion, visit, trace);
    }
  }

  /** Where no request was cut off by the API's death, the first hang or the last answer is all there is to go on. */
  blameDeathOn(latest: { readonly visit: Visit; readonly trace: Trace } | undefined): void {
    const check = this.#parts.checks.find(({ id }) => id === 'server-died');
    const findings = this.findings.list();
    if (check === undefined || findings.some((finding) => finding.check === check.id)) return;
    const hangs = findings.filter((finding) => finding.check === 'hang' && finding.repeats !== false);
    const [first] = hangs.sort((one, other) => one.foundAt - other.foundAt);
    if (first && hangs.length > 1) {
      const message = `was among the first of ${hangs.length} operations that hang from then on; the hang findings show them`;
      const death = { ...first, check: check.id, severity: check.severity, cause: 'died', message, repeats: null };
      this.findings.put(identityOf(check, first.operation, death), death);
    } else if (latest) {
      const message = 'was the last call that the server answered before it stopped';
      this.#consider(check, { cause: 'died', message, expectation: { kind: 'answer' } }, latest.visit, latest.trace);
    }
  }

  #consider(check: Check, suspicion: Suspicion, visit: Visit, trace: Trace): void {
    const operation = operationOf(suspicion, visit);
    const isFault = check.severity === 'fault' && !suspicion.doubtful;
    const identity = identityOf(check, operation, suspicion);
    // Of two calls of one operation that were under way at a death, either may be the one.
    const isOneOfMany = check.id === 'server-died' && this.findings.get(identity)?.repeats !== true;
    const group = isOneOfMany ? `${identity}\n${visit.exchange.request.target}\n${visit.exchange.startedAt}` : identity;
    let isFirst = true;
    if (suspicion.mute) {
      const causes = this.#muteCauses.get(group) ?? new MuteCauses();
      isFirst = !this.#muteCauses.has(group);
      this.#muteCauses.set(group, causes);
      const label = causes.explaining(visit, trace, this.#parts.knowledge.profileOf(visit.endpoint).successes > 0);
      if (label !== undefined) return void this.findings.recount(`${group}\n${label}`);
      if (!causes.admits()) return;
    } else if (this.findings.recount(group)) {
      this.#closeIfExhausted(check, visit.endpoint);
      if (!this.#deservesAnotherTry.delete(group)) return;
      isFirst = false;
    }
    if (isFirst && !this.findings.hasRoomFor(operation)) return;
    if (isFirst) {
      const indexes = withSources(trace.steps, coreOf(suspicion, visit));
      this.findings.put(group, this.#writeDown({ check, suspicion, trace, indexes }, null));
    }
    const { cause, mute, doubtful, mayPass } = suspicion;
    const lead = {
      check,
      suspicion: { cause, mute, doubtful, mayPass },
      routes: routesTo(suspicion, visit, trace),
      group,
      identity,
      isFault,
    };
    this.queue.add(lead);
  }

  #closeIfExhausted(check: Check, endpoint: Endpoint): void {
    const isFound = (cause: string): boolean =>
      this.findings.get(identityOf(check, endpoint.operation.id, { cause }))?.repeats === true;
    if (!check.causesFor?.(endpoint.operation).every(isFound)) return;
    this.#openChecks.set(
      endpoint,
      (this.#openChecks.get(endpoint) ?? this.#parts.checks).filter((each) => each !== check),
    );
  }

  async resolveNext(): Promise<void> {
    const { runner, gateway } = this.#parts;
    const bench = { ...this.#parts, replayer: new Replayer(runner, gateway.solo), budget: gateway.budget };
    try {
      await this.queue.workOnNext(async (lead) => this.#conclude(lead, await reproduce(lead, lead.isFault, bench)));
    } finally {
      await bench.replayer.tidy();
    }
  }

  #conclude({ check, group, identity: plain, isFault }: Waiting, reproduction: Reproduction | undefined): void {
    const label = this.#muteCauses.get(group)?.resolve(reproduction?.shrunk);
    if (reproduction === undefined) {
      const unconfirmed = this.findings.get(group);
      const failedTries = (this.#failedTries.get(group) ?? 0) + 1;
      this.#failedTries.set(group, failedTries);
      if (isFault && !check.isCostly && failedTries < MOST_TRIES) this.#deservesAnotherTry.add(group);
      if (unconfirmed?.repeats === null)
        this.#announce(this.findings.put(group, { ...unconfirmed, repeats: false }, group));
      return;
    }
    const { trace, suspicion, logged } = reproduction;
    const finding = this.#writeDown({ check, suspicion, trace, indexes: trace.visits.map(({ index }) => index) }, true);
    const told = label === undefined ? plain : `${group}\n${label}`;
    const identity = logged ? [check.id, finding.operation, logged.signature].join('\n') : told;
    const message = label ? `${finding.message} ${label}` : finding.message;
    const cause = logged?.signature ?? [finding.cause, label].filter(Boolean).join(' ');
    this.#announce(this.findings.put(identity, { ...finding, message, cause, serverLog: logged?.excerpt }, group));
    this.findings.alias(told, identity);
  }

  #announce(finding: Finding | undefined): void {
    if (finding) this.#parts.onFinding(finding);
  }

  #writeDown(sighting: Sighting, repeats: Finding['repeats']): Omit<Finding, 'id'> {
    const { base, secrets, gateway } = this.#parts;
    return writeDown(sighting, repeats, { origin: base.origin, secrets, seconds: gateway.budget.elapsed / 1000 });
  }
}
