import { join, resolve } from 'node:path';
import type { Operation } from '../src/api/operation.ts';
import { UsageError } from '../src/api/usage-error.ts';
import { operationMatcher } from '../src/traffic/match-operation.ts';
import { startProxy } from '../src/traffic/proxy.ts';
import { startProgram } from './program.ts';
import { readApi } from './read-api.ts';
import { TOOL_LOG } from './record-run.ts';
import { emptyFolder, median, printTable, saveResults } from './results.ts';
import { type Task, type Tool, type ToolOptions, toolNamed } from './tool.ts';
import { startTrivialApi } from './trivial-api.ts';

interface StartupOptions extends ToolOptions {
  readonly output: string;
  readonly runs: number;
}

/** Both tools take a path in the base for the whole base path. */
const BASE_PATH = '/api';

export async function benchStartup(schema: string, options: StartupOptions): Promise<void> {
  const { operations } = await readApi(schema);
  const { base, server } = await startTrivialApi(emptyFolder(options.output, 'startup'));
  const timings = options.tools.map((name) => ({ tool: toolNamed(name, options, 1), milliseconds: [] as number[] }));
  // The tools take turns, so that a busy moment hits both. Round 0 only warms the disk cache.
  for (let seed = 0; seed <= options.runs; seed++) {
    for (const { tool, milliseconds } of timings) {
      const folder = emptyFolder(options.output, 'startup', tool.name);
      const time = await timeToFirstRequest(
        tool,
        { schema: resolve(schema), base, folder, seconds: 60, seed },
        operations,
      );
      if (seed > 0) milliseconds.push(time);
    }
  }
  await server.stop();
  saveResults(options.output, 'startup', { schema, operations: operations.length, timings });
  printTable(
    `First request, on a schema of ${operations.length} operations`,
    timings.map(({ tool, milliseconds }) => ({
      Tool: `${tool.name} ${tool.version}`,
      'Median, ms': Math.round(median(milliseconds)),
      Least: Math.round(Math.min(...milliseconds)),
      Most: Math.round(Math.max(...milliseconds)),
    })),
  );
}

/** Only a request to one of the schema's operations counts, not a probe of the server. */
async function timeToFirstRequest(tool: Tool, task: Task, operations: readonly Operation[]): Promise<number> {
  const match = operationMatcher(operations, BASE_PATH);
  let arrive: (time: number) => void;
  const arrival = new Promise<number>((done) => {
    arrive = done;
  });
  const proxy = await startProxy({
    upstream: task.base,
    onExchange({ request, startedAt }) {
      if (match(request.method, request.target) !== undefined) arrive(startedAt);
    },
  });
  const spawnedAt = performance.timeOrigin + performance.now();
  const program = startProgram(
    tool.command({ ...task, base: proxy.origin + BASE_PATH }),
    join(task.folder, TOOL_LOG),
    task.folder,
  );
  const arrivedAt = await Promise.race([arrival, program.exited.then(() => undefined)]);
  await program.stop();
  await proxy.close();
  if (arrivedAt === undefined) throw new UsageError(`${tool.name} called no operation; see ${program.logFile}.`);
  return arrivedAt - spawnedAt;
}
