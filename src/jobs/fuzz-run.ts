import type { Endpoint, Endpoints } from '../api/endpoints.ts';
import type { Api } from '../api/operation.ts';
import { UsageError } from '../api/usage-error.ts';
import type { Check } from '../checks/check.ts';
import { Search } from '../fuzz/search.ts';
import { Advice } from '../fuzz/triage/advice.ts';
import type { ServerLog } from '../fuzz/triage/server-log.ts';
import { Triage } from '../fuzz/triage/triage.ts';
import type { Base } from '../http/base-url.ts';
import { ApiDied } from '../http/liveness.ts';
import type { Secrets } from '../http/secrets.ts';
import { Knowledge } from '../learn/knowledge.ts';
import type { Fixture } from '../scenario/fixtures.ts';
import type { Objection } from '../scenario/guard/guard.ts';
import { secretWatcher } from '../scenario/handed-out.ts';
import { Journal } from '../scenario/journal.ts';
import { maskedFinding } from '../scenario/masked-finding.ts';
import type { RunResult } from '../scenario/run-result.ts';
import { Runner } from '../scenario/runner.ts';
import type { Dictionary } from '../values/dictionary.ts';
import { FreshValues } from '../values/fresh-values.ts';
import { Random } from '../values/random.ts';
import type { Connection } from './connect.ts';
import { type Ending, endingOf } from './ending.ts';
import type { Controls, FuzzEvent } from './events.ts';
import { operationResult, testedNothing } from './operation-results.ts';
import { saveRun } from './saved-run.ts';
import type { FuzzOptions } from './settings.ts';

export interface Setup extends Connection {
  readonly options: FuzzOptions;
  readonly api: Api;
  readonly base: Base;
  readonly endpoints: Endpoints;
  readonly fixtures: readonly Fixture[];
  readonly checks: readonly Check[];
  readonly dictionary: Dictionary | undefined;
  readonly serverLog: ServerLog | undefined;
  readonly secrets: Secrets;
  readonly seed: number;
  readonly nonce: number;
  readonly outputFolder: string;
}

const PROGRESS_INTERVAL = 200;
/** How long the clean-up may take after Ctrl-C. */
const GRACE = 5000;
/** A creator that has failed this often, and never worked, is beyond this user. */
const HOPELESS_ATTEMPTS = 25;

/** Wires the parts of one run together, and sees it through to its saved result. */
export class FuzzRun {
  readonly #setup: Setup;
  readonly #controls: Controls;
  readonly #startedAt = new Date().toISOString();
  readonly #journal: Journal;
  readonly #knowledge: Knowledge;
  readonly #runner: Runner;
  readonly #triage: Triage;
  readonly #search: Search;

  constructor(setup: Setup, controls: Controls) {
    this.#setup = setup;
    this.#controls = controls;
    const { endpoints, gateway, users } = setup;
    const safety = { disposable: setup.options.disposable === true, fixtures: setup.fixtures };
    const watchForSecrets = secretWatcher(setup.secrets);
    this.#journal = new Journal(setup.outputFolder, setup.nonce);
    this.#runner = new Runner({
      ...setup,
      safety,
      journal: this.#journal,
      freshValues: new FreshValues(setup.nonce),
      onVisit: (visit) => {
        this.#knowledge.profileOf(visit.endpoint).count(visit, !gateway.budget.countsRequests);
        watchForSecrets(visit);
      },
      canCreateWith: (creator) => {
        const { successes, attempts } = this.#knowledge.profileOf(creator);
        return successes > 0 || attempts < HOPELESS_ATTEMPTS;
      },
    });
    const targets = endpoints.all.filter((endpoint) => this.#objectionTo(endpoint) === undefined);
    const knowledge = new Knowledge(targets, setup.dictionary);
    this.#knowledge = knowledge;
    this.#triage = new Triage({
      ...setup,
      knowledge,
      runner: this.#runner,
      advice: new Advice(endpoints, knowledge),
      onFinding: (finding) => this.#emit({ type: 'finding', finding: maskedFinding(finding, setup.secrets) }),
    });
    const parts = {
      endpoints,
      knowledge,
      safety,
      runner: this.#runner,
      budget: gateway.budget,
      users: users.map(({ name }) => name),
    };
    this.#search = new Search(parts, targets, this.#triage, gateway.concurrency, new Random(setup.seed));
  }

  async complete(): Promise<RunResult> {
    const { signal } = this.#controls;
    const { gateway } = this.#setup;
    for (const fixture of this.#setup.fixtures) {
      if (await this.#runner.isMissing(fixture))
        throw new UsageError(`The API does not have the fixture ${fixture.path}.`);
    }
    this.#announce();
    let cutOff: NodeJS.Timeout | undefined;
    const interrupt = (): void => {
      this.#emit({ type: 'notice', message: 'Stopping, and cleaning up.' });
      gateway.budget.windDown(GRACE);
      cutOff = setTimeout(() => gateway.cancel(), GRACE);
      // A second Ctrl-C does not wait for the clean-up.
      try {
        this.#save({ ending: 'interrupted' }, gateway.budget.owed);
      } catch {
        // The final save reports it.
      }
    };
    if (signal?.aborted) interrupt();
    signal?.addEventListener('abort', interrupt);
    const ticker = this.#controls.onEvent && setInterval(() => this.#reportProgress(), PROGRESS_INTERVAL);
    const failure = await this.#search.run().then(
      () => undefined,
      (error: unknown) => error,
    );
    clearInterval(ticker);
    clearTimeout(cutOff);
    signal?.removeEventListener('abort', interrupt);
    return this.#conclude(failure);
  }

  #conclude(failure: unknown): RunResult {
    const { endpoints, users } = this.#setup;
    const leftovers = this.#journal.close().length;
    const hasDied = failure instanceof ApiDied;
    if (hasDied) this.#triage.blameDeathOn(this.#search.latest);
    const profiles = endpoints.all.map((endpoint) => this.#knowledge.profileOf(endpoint));
    // With nothing to tell, the last run's files are worth more than empty ones.
    if (failure !== undefined && profiles.every(({ requests }) => requests === 0)) throw failure;
    const hasFaults = this.#triage.findings.list().some(({ severity }) => severity === 'fault');
    const wasInterrupted = this.#controls.signal?.aborted === true;
    const ending = endingOf({ failure, hasFaults, wasInterrupted, emptiness: testedNothing(profiles, users) });
    const result = this.#save(ending, leftovers);
    if (failure !== undefined && !hasDied && !(failure instanceof UsageError)) throw failure;
    return result;
  }

  #save({ ending, error }: Ending, deletable: number): RunResult {
    const { api, base, endpoints, gateway, options, users, secrets, seed, nonce, outputFolder } = this.#setup;
    const result: RunResult = {
      title: api.title,
      base: base.address,
      seed,
      nonce,
      startedAt: this.#startedAt,
      seconds: Math.round(gateway.budget.elapsed / 100) / 10,
      requests: gateway.budget.sent,
      ending,
      error: secrets.maskAll(error),
      disposable: options.disposable === true,
      insecure: options.insecure === true,
      fixtures: options.fixtures ?? [],
      credentials: Object.fromEntries(users.map(({ name, references }) => [name, references])),
      operations: endpoints.all
        .map((endpoint) => operationResult(this.#knowledge.profileOf(endpoint), this.#objectionTo(endpoint), users))
        .map((each) => ({ ...each, reason: secrets.maskAll(each.reason) })),
      findings: this.#triage.findings.list().map((finding) => maskedFinding(finding, secrets)),
      problems: secrets.maskAll(api.problems),
      leftovers: {
        deletable,
        undeletable: [...this.#runner.tidier.undeletable.values()].reduce((sum, count) => sum + count, 0),
      },
    };
    saveRun(outputFolder, { result, api }, secrets);
    return result;
  }

  #objectionTo(endpoint: Endpoint): Objection | undefined {
    const objections = this.#setup.users.map((user) => this.#runner.guard.standingObjection(endpoint, user));
    return objections.includes(undefined) ? undefined : objections[0];
  }

  #announce(): void {
    const { api, base, endpoints, seed, defaultRate, outputFolder } = this.#setup;
    this.#emit({ type: 'started', title: api.title, base: base.address, operations: endpoints.all.length, seed });
    const notice = (message: string): void => this.#emit({ type: 'notice', message });
    if (defaultRate)
      notice(
        `The host is public, so the run sends at most ${defaultRate} requests a minute. --rate-per-minute changes that.`,
      );
    for (const { skipped, message, where } of api.problems)
      if (skipped) notice(`Skipping ${skipped}: ${message} (${where})`);
    const left = this.#journal.outstanding().length;
    if (left > 0)
      notice(`An earlier run left ${left} resources in its API. To delete them, run: apispar clean ${outputFolder}`);
  }

  #reportProgress(): void {
    const { endpoints, gateway } = this.#setup;
    const findings = this.#triage.findings.list();
    const faults = findings.filter(({ severity }) => severity === 'fault').length;
    this.#emit({
      type: 'progress',
      seconds: gateway.budget.elapsed / 1000,
      requests: gateway.budget.sent,
      reached: endpoints.all.filter((endpoint) => this.#knowledge.profileOf(endpoint).successes > 0).length,
      operations: endpoints.all.length,
      faults,
      warnings: findings.length - faults,
    });
  }

  #emit(event: FuzzEvent): void {
    this.#controls.onEvent?.(event);
  }
}
