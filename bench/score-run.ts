import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { outcomeOf } from '../src/http/outcome.ts';
import { errorSignature } from '../src/traffic/error-signature.ts';
import { LogSplitter } from '../src/traffic/log-splitter.ts';
import { operationMatcher } from '../src/traffic/match-operation.ts';
import { countedExchanges } from './counted-exchanges.ts';
import { readApi } from './read-api.ts';
import type { RecordedRun } from './record-run.ts';
import type { Target } from './targets.ts';

export interface Score {
  readonly operations: number;
  readonly requests: number;
  /** Requests by status, and by failure where there was no answer. */
  readonly answers: Readonly<Record<string, number>>;
  /** Requests that fit no operation, or an excluded one. They earn nothing. */
  readonly unmatched: number;
  readonly lastRequestSecond: number;
  readonly succeeded: readonly string[];
  readonly failed: readonly string[];
  /** Each is an operation, a 5xx status and the signature of the body. */
  readonly faults: readonly string[];
  /** Places in the API's code that logged an error. */
  readonly loggedCauses: readonly string[];
}

export const RUN_LOG = 'logged-during-run.log';

export async function scoreRun(target: Target, folder: string, run: RecordedRun): Promise<Score> {
  const { operations } = await readApi(target.schema);
  const included = new Set(
    operations.filter(({ path }) => !target.excludedPaths.some((start) => path.startsWith(start))),
  );
  const match = operationMatcher(operations, target.basePath);
  const [succeeded, failed, faults] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const answers: Record<string, number> = {};
  let [requests, unmatched, lastRequest] = [0, 0, run.startedAt];
  for (const exchange of countedExchanges(folder, run)) {
    const { request, response, failure } = exchange;
    const answer = `${response?.status ?? failure?.kind}`;
    requests++;
    answers[answer] = (answers[answer] ?? 0) + 1;
    lastRequest = Math.max(lastRequest, exchange.startedAt);
    const operation = match(request.method, request.target);
    if (operation === undefined || !included.has(operation)) {
      unmatched++;
    } else if (outcomeOf(exchange) === 'success') {
      succeeded.add(operation.id);
    } else if (response !== undefined && response.status >= 500) {
      failed.add(operation.id);
      faults.add(`${operation.id} ${response.status} ${errorSignature(exchange).text}`.trim());
    }
  }
  return {
    operations: included.size,
    requests,
    answers,
    unmatched,
    lastRequestSecond: Math.round((lastRequest - run.startedAt) / 1000),
    succeeded: [...succeeded].sort(),
    failed: [...failed].sort(),
    faults: [...faults].sort(),
    loggedCauses: await loggedCauses(join(folder, RUN_LOG)),
  };
}

/**
 * Concurrent requests cannot be paired with log entries, so echoed inputs cannot be taken out of messages, and a count
 * of messages would favour the tool that sends more. Places in the code need no pairing.
 */
async function loggedCauses(logFile: string): Promise<string[]> {
  const sites = new Set<string>();
  const splitter = new LogSplitter(({ site }) => site !== undefined && sites.add(site));
  for await (const line of createInterface({ input: createReadStream(logFile) })) splitter.addLine(line);
  splitter.endEntry();
  return [...sites].sort();
}
