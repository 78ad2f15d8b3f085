import { Endpoints } from '../api/endpoints.ts';
import { UsageError } from '../api/usage-error.ts';
import { checkNamed } from '../checks/checks.ts';
import { type Base, resolveBase } from '../http/base-url.ts';
import { ApiDied } from '../http/liveness.ts';
import { Secrets } from '../http/secrets.ts';
import type { Finding, ShownStep } from '../scenario/finding.ts';
import { parseFixture } from '../scenario/fixtures.ts';
import { Journal } from '../scenario/journal.ts';
import { type Replay, Replayer } from '../scenario/replayer.ts';
import { Runner } from '../scenario/runner.ts';
import { statusIsOneOf } from '../scenario/scenario.ts';
import { showStep } from '../scenario/shown-step.ts';
import { FreshValues } from '../values/fresh-values.ts';
import { connect, randomSeed } from './connect.ts';
import { readSavedRun, type SavedRun } from './saved-run.ts';
import { checkNumbers, type ConnectionOptions } from './settings.ts';

export interface ReplayOptions extends ConnectionOptions {
  /** The output folder of a run. */
  readonly folder: string;
  /** One finding's id, or the start of it. The default is every finding. */
  readonly id?: string;
  /** Needed for steps that change what was there before. */
  readonly disposable?: boolean;
}

export interface Replayed {
  readonly finding: Finding;
  /** `inconclusive` means that the steps did not get as far as the fault. */
  readonly verdict: 'repeats' | 'gone' | 'inconclusive';
  /** Why it is inconclusive. */
  readonly reason?: string;
  readonly steps: readonly ShownStep[];
}

/** Runs saved findings again, one at a time. Credentials are never saved, so they must be given again. */
export async function replay(options: ReplayOptions): Promise<Replayed[]> {
  return replaySaved(await readSavedRun(options.folder), options);
}

export async function replaySaved(
  { api, result }: SavedRun,
  options: ReplayOptions,
  signal?: AbortSignal,
): Promise<Replayed[]> {
  checkNumbers(options);
  const findings = result.findings.filter(({ id }) => id.startsWith(options.id?.toLowerCase() ?? ''));
  if (options.id !== undefined && findings.length === 0)
    throw new UsageError(`${options.folder} has no finding ${options.id}.`);
  const endpoints = new Endpoints(api.operations, ({ id }) => result.operations.some((tested) => tested.id === id));
  const base = resolveBase(api, options.base === undefined ? result.base : keepingPath(options.base, result.base));
  const secrets = new Secrets();
  secrets.allowWordsOf(api.operations.map(({ id }) => id).join(' '));
  const { gateway, users } = await connect(new URL(base.address), options, { secrets, concurrency: 1 });
  const journal = new Journal(options.folder);
  const safety = {
    disposable: options.disposable === true,
    fixtures: result.fixtures.map((path) => parseFixture(path, endpoints.resources)),
  };
  const replayer = new Replayer(
    new Runner({ endpoints, base, gateway, safety, journal, freshValues: new FreshValues(randomSeed()) }),
    gateway.solo,
  );
  const replayed: Replayed[] = [];
  try {
    if (
      Object.values(result.credentials).some(({ length }) => length > 0) &&
      !users.some(({ hasCredentials }) => hasCredentials)
    ) {
      throw new UsageError('The run used credentials, which are never saved. Give them again with --header or --auth.');
    }
    // A finding that takes the server down would leave nothing to replay the others on.
    for (const finding of findings.toSorted(
      (one, other) => Number(one.check === 'server-died') - Number(other.check === 'server-died'),
    )) {
      if (signal?.aborted) break;
      const outcome = await replayer.alone(finding.scenario.steps);
      const steps = outcome.trace.visits.map((visit) => showStep(visit, base.origin, secrets));
      replayed.push(secrets.maskAll({ finding, steps, ...verdictOn(finding, outcome, base) }));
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

function verdictOn(finding: Finding, { trace, last }: Replay, base: Base): Pick<Replayed, 'verdict' | 'reason'> {
  const check = checkNamed(finding.check);
  const suspicions = last ? check.judge(last, trace, base.pathOf(last.endpoint.operation)) : [];
  // Any 5xx breaks the expectation, even if its wording has changed.
  if (suspicions.some(({ cause }) => cause === finding.cause || check.id === 'server-error'))
    return { verdict: 'repeats' };
  const astray = trace.visits.find(({ step, status, index }) => {
    const wasRefused =
      index === last?.index
        ? (status === 401 || status === 403) && finding.steps[index]?.response?.status !== status
        : false;
    // Once fixed, the write that a check on state blames may well be refused.
    const isCulprit =
      step.call.operation === finding.operation && status >= 400 && status < 500 && check.id === 'invalid-input-stored';
    return (
      wasRefused ||
      (index !== last?.index &&
        !isCulprit &&
        step.expect?.some((each) => each.kind === 'status' && !statusIsOneOf(status, each.oneOf)))
    );
  });
  if (astray)
    return {
      verdict: 'inconclusive',
      reason: `step ${astray.index + 1}, ${astray.step.call.operation}, answered ${astray.status || 'nothing'}`,
    };
  if (last || (check.id === 'invalid-input-stored' && trace.visits.at(-1)?.outcome === 'refused'))
    return { verdict: 'gone' };
  const reason = `step ${trace.visits.length + 1} was not sent: it lacks a value from an earlier step, or changes existing data and needs --disposable`;
  return { verdict: 'inconclusive', reason };
}
