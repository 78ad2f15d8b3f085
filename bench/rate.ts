import { createHash } from 'node:crypto';
import { countedExchanges } from './counted-exchanges.ts';
import { type RecordedRun, recordRun } from './record-run.ts';
import { emptyFolder, printTable, saveResults } from './results.ts';
import { type ToolOptions, toolNamed } from './tool.ts';
import { startTrivialApi } from './trivial-api.ts';

interface RateOptions extends ToolOptions {
  readonly output: string;
  readonly seconds: number;
  readonly workers: readonly number[];
}

interface Rate extends RecordedRun {
  readonly workers?: number;
  readonly requests: number;
  readonly perSecond: number;
  readonly distinctPerSecond: number;
}

export async function benchRate(options: RateOptions): Promise<void> {
  const { base, schema, server } = await startTrivialApi(emptyFolder(options.output, 'rate'));
  const rates: Rate[] = [];
  for (const name of options.tools) {
    for (const workers of name === 'schemathesis' ? options.workers : [undefined]) {
      const folder = emptyFolder(options.output, 'rate', `${name}${workers ?? ''}`);
      const task = { schema, base, folder, seconds: options.seconds, seed: 1 };
      const run = await recordRun(toolNamed(name, options, workers ?? 1), task);
      rates.push({ ...run, workers, ...countRates(folder, run) });
    }
  }
  await server.stop();
  saveResults(options.output, 'rate', { rates });
  printRates(rates);
}

/** Time runs from the first request, so that a slow start is not held against a tool here as well. */
function countRates(folder: string, run: RecordedRun): Pick<Rate, 'requests' | 'perSecond' | 'distinctPerSecond'> {
  const distinct = new Set<number>();
  let requests = 0;
  let first = Infinity;
  let last = 0;
  for (const { request, startedAt, duration } of countedExchanges(folder, run)) {
    requests++;
    first = Math.min(first, startedAt);
    last = Math.max(last, startedAt + duration);
    // Headers are left out: a tool may stamp each request with an id of its own.
    const hash = createHash('md5').update(`${request.method} ${request.target} `);
    distinct.add(
      hash
        .update(request.body ?? '')
        .digest()
        .readUIntBE(0, 6),
    );
  }
  const seconds = (last - first) / 1000;
  return { requests, perSecond: requests / seconds, distinctPerSecond: distinct.size / seconds };
}

function printRates(rates: readonly Rate[]): void {
  const peers = rates.filter(({ tool }) => tool === 'schemathesis');
  const times = (rate: Rate, figure: 'perSecond' | 'distinctPerSecond'): number | string =>
    peers.length === 0 ? '' : rate[figure] / Math.max(...peers.map((peer) => peer[figure]));
  printTable(
    'Requests against a trivial server',
    rates.map((rate) => ({
      Tool: `${rate.tool} ${rate.version}`,
      Workers: rate.workers ?? '',
      Requests: rate.requests,
      'A second': rate.perSecond,
      "× Schemathesis's best": times(rate, 'perSecond'),
      'Distinct a second': rate.distinctPerSecond,
      "× Schemathesis's best, distinct": times(rate, 'distinctPerSecond'),
    })),
  );
}
