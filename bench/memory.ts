import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../src/api/usage-error.ts';
import { startProxy } from '../src/traffic/proxy.ts';
import { outputOf, startProgram } from './program.ts';
import { TOOL_LOG } from './record-run.ts';
import { emptyFolder, median, printTable, type Row, saveResults } from './results.ts';
import { apispar } from './tool.ts';
import { startTrivialApi } from './trivial-api.ts';

interface Sample {
  readonly second: number;
  readonly requests: number;
  readonly megabytes: number;
}

const PERIODS = 10;

export async function benchMemory({ output, seconds }: { output: string; seconds: number }): Promise<void> {
  const folder = emptyFolder(output, 'memory');
  const { base, schema, server } = await startTrivialApi(folder);
  let requests = 0;
  const proxy = await startProxy({ upstream: base, onExchange: () => requests++ });
  const tool = apispar();
  const command = tool.command({ schema, base: proxy.origin, folder, seconds, seed: 1 });
  const startedAt = Date.now();
  const program = startProgram(command, join(folder, TOOL_LOG), folder);
  const samples: Sample[] = [];
  while (await sleep(1000).then(() => program.isRunning())) {
    const kibibytes = Number(outputOf(['ps', '-o', 'rss=', '-p', `${program.pid}`]));
    const second = Math.round((Date.now() - startedAt) / 1000);
    if (kibibytes > 0) samples.push({ second, requests, megabytes: (kibibytes * 1024) / 1e6 });
  }
  const exitStatus = await program.exited;
  await Promise.all([program.stop(), proxy.close(), server.stop()]);
  if (exitStatus !== 0 && exitStatus !== 1) throw new UsageError(`apispar failed; see ${program.logFile}.`);
  saveResults(output, 'memory', { version: tool.version, command, samples });
  printTable("apispar's resident memory against a trivial server", periodsOf(samples));
}

function periodsOf(samples: readonly Sample[]): Row[] {
  const size = Math.ceil(samples.length / PERIODS);
  const rows: Row[] = [];
  for (let start = 0; start < samples.length; start += size) {
    const period = samples.slice(start, start + size);
    const megabytes = period.map((sample) => sample.megabytes);
    rows.push({
      'Up to second': period.at(-1)?.second ?? 0,
      'Requests so far': period.at(-1)?.requests ?? 0,
      'Median, MB': median(megabytes),
      'Most, MB': Math.max(...megabytes),
    });
  }
  return rows;
}
