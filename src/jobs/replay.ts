import { Endpoints } from '../api/endpoints.ts';
import { UsageError } from '../api/usage-error.ts';
import { resolveBase } from '../http/base-url.ts';
import { ApiDied } from '../http/liveness.ts';
import { Secrets } from '../http/secrets.ts';
import type { Finding, ShownStep } from '../scenario/finding.ts';
import { parseFixture } from '../scenario/fixtures.ts';
import { Journal } from '../scenario/journal.ts';
import { Replayer } from '../scenario/replayer.ts';
import { Runner } from '../scenario/runner.ts';
import { showStep } from '../scenario/shown-step.ts';
import { FreshValues } from '../values/fresh-values.ts';
import { connect, credentialsNeeded, randomSeed } from './connect.ts';
import type { Controls } from './events.ts';
import { readSavedRun, type SavedRun } from './saved-run.ts';
import { type Verdict, verdictOn } from './verdict.ts';
import { checkNumbers, type ConnectionOptions } from './settings.ts';

export interface ReplayOptions extends ConnectionOptions {
  /** The output folder of a run. */
  readonly folder: string;
  /** One finding's id, or the start of it. The default is every finding. */
  readonly id?: string;
  /** Needed for steps that change what was there before. */
  readonly disposable?: boolean;
}

export interface Replayed extends Verdict {
  readonly finding: Finding;
  readonly steps: readonly ShownStep[];
}

/** Runs saved findings again, one at a time. Credentials are never saved, so they must be given again. */
export async function replay(options: ReplayOptions, controls: Controls = {}): Promise<Replayed[]> {
  return replaySaved(await readSavedRun(options.folder), options, controls);
}

export async function replaySaved(
  { api, result }: SavedRun,
  options: ReplayOptions,
  { signal, onEvent }: Controls = {},
): Promise<Replayed[]> {
  checkNumbers(options);
  const findings = result.findings.filter(({ id }) => id.startsWith(options.id?.toLowerCase() ?? ''));
  if (options.id !== undefined && findings.length === 0)
    throw new UsageError(`${options.folder} has no finding ${options.id}.`);
  const endpoints = new Endpoints(api.operations, ({ id }) => result.operations.some((tested) => tested.id === id));
  const base = resolveBase(api, options.base === undefined ? result.base : keepingPath(options.base, result.base));
  const nonce = randomSeed();
  const secrets = new Secrets();
  secrets.allowWordsOf(api.operations.map(({ id }) => id).join(' '));
  const { gateway, users } = await connect(new URL(base.address), options, {
    secrets,
    nonce,
    concurrency: 1,
    onNotice: (message) => onEvent?.({ type: 'notice', message }),
  });
  const journal = new Journal(options.folder, nonce);
  const safety = {
    disposable: options.disposable === true,
    fixtures: result.fixtures.map((path) => parseFixture(path, endpoints.resources)),
  };
  const replayer = new Replayer(
    new Runner({ endpoints, base, gateway, safety, journal, freshValues: new FreshValues(nonce) }),
    gateway.solo,
  );
  const replayed: Replayed[] = [];
  try {
    if (
      Object.values(result.credentials).some(({ length }) => length > 0) &&
      !users.some(({ hasCredentials }) => hasCredentials)
    ) {
      throw credentialsNeeded();
    }
    // A finding that takes the server down would leave nothing to replay the others on.
    for (const finding of findings.toSorted(
      (one, other) => Number(one.check === 'server-died') - Number(other.check === 'server-died'),
    )) {
      if (signal?.aborted) break;
      const outcome = await replayer.alone(finding.scenario.steps);
      const steps = outcome.trace.visits.map((visit) => showStep(visit, base.origin, secrets));
      replayed.push({ finding, steps: secrets.maskAll(steps), ...verdictOn(finding, outcome, base) });
      await replayer.tidy();
    }
  } catch (error) {
    if (!(error instanceof ApiDied)) throw error;
    for (const finding of findings.filter(({ id }) => !replayed.some((done) => done.finding.id === id))) {
      replayed.push({ finding, steps: [], verdict: 'inconclusive', reason: 'the API stopped answering' });
    }
  } finally {
    journal.close();
    await gateway.close();
  }
  return replayed;
}

/** A `--base` without a path moves the run's address to another origin. */
export function keepingPath(given: string, saved: string): string {
  return /^\w+:\/\/[^/]+$/.test(given) ? given + saved.slice(new URL(saved).origin.length) : given;
}
