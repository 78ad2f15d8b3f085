import { Endpoints } from '../api/endpoints.ts';
import { UsageError } from '../api/usage-error.ts';
import { configuredChecks } from '../checks/checks.ts';
import { ServerLog } from '../fuzz/triage/server-log.ts';
import { resolveBase } from '../http/base-url.ts';
import { Budget, BudgetSpent } from '../http/budget.ts';
import { Secrets } from '../http/secrets.ts';
import { parseFixture } from '../scenario/fixtures.ts';
import type { RunResult } from '../scenario/run-result.ts';
import { readDictionary } from '../values/dictionary.ts';
import { connect, randomSeed } from './connect.ts';
import type { Controls } from './events.ts';
import { FuzzRun } from './fuzz-run.ts';
import { load } from './load.ts';
import { selectOperations } from './operation-filter.ts';
import { prepareFolder, type SavedRun } from './saved-run.ts';
import { checkNumbers, DEFAULTS, type FuzzOptions } from './settings.ts';

/**
 * Searches a running API for faults, and writes what it finds to the output folder. Rejects with a `UsageError` when
 * it could not run or tested nothing.
 */
export async function fuzz(options: FuzzOptions, controls: Controls = {}): Promise<RunResult> {
  const { result } = await runFuzz(options, controls);
  if (result.error !== undefined) throw new UsageError(result.error);
  return result;
}

/** Also gives the results of a run that broke off, for a caller that shows them before the error. */
export async function runFuzz(options: FuzzOptions, controls: Controls): Promise<SavedRun> {
  checkNumbers(options);
  const {
    maxRequests,
    concurrency,
    seed = randomSeed(),
    nonce = randomSeed(),
    outputFolder = DEFAULTS.outputFolder,
  } = options;
  const milliseconds = options.maxTime ?? (maxRequests === undefined ? DEFAULTS.maxTime : undefined);
  const terms = {
    budget: new Budget({ startedAt: controls.startedAt, milliseconds, maxRequests }),
    secrets: new Secrets(),
    concurrency,
    nonce,
    onNotice: (message: string): void => controls.onEvent?.({ type: 'notice', message }),
  };
  try {
    const checks = configuredChecks(options.severities ?? {});
    const dictionary = options.dictionary === undefined ? undefined : await readDictionary(options.dictionary);
    const serverLog = options.serverLog === undefined ? undefined : await ServerLog.at(options.serverLog);
    const api = await load(options.schema, options, terms);
    terms.secrets.allowWordsOf(`password ${api.operations.map(({ id }) => id).join(' ')}`);
    const base = resolveBase(api, options.base);
    const selected = selectOperations(api.operations, options);
    const endpoints = new Endpoints(api.operations, (operation) => selected.has(operation));
    const fixtures = (options.fixtures ?? []).map((path) => parseFixture(path, endpoints.resources));
    prepareFolder(outputFolder);
    const connection = await connect(new URL(base.address), options, terms);
    try {
      const setup = {
        ...terms,
        ...connection,
        options,
        api,
        base,
        endpoints,
        fixtures,
        checks,
        dictionary,
        serverLog,
        seed,
        outputFolder,
      };
      return { api, result: await new FuzzRun(setup, controls).complete() };
    } finally {
      await connection.gateway.close();
    }
  } catch (error) {
    if (error instanceof BudgetSpent)
      throw new UsageError('The time or the requests ran out before any operation was called.');
    throw error instanceof UsageError ? new UsageError(terms.secrets.mask(error.message)) : error;
  }
}
