import { createReadStream, createWriteStream, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UsageError } from '../src/api/usage-error.ts';
import { type RecordedRun, recordRun, TOOL_LOG } from './record-run.ts';
import { emptyFolder, printTable, type Row, saveResults } from './results.ts';
import { RUN_LOG, type Score, scoreRun } from './score-run.ts';
import { answers, startServer } from './start-server.ts';
import { readTargets, type Target } from './targets.ts';
import { TOOL_NAMES, type ToolName, type ToolOptions, toolNamed } from './tool.ts';

interface ServersOptions extends ToolOptions {
  readonly output: string;
  readonly targets?: readonly string[];
  readonly seconds: number;
  readonly seed: number;
  readonly workers: number;
  readonly recount?: true;
}

interface ServerRun extends RecordedRun {
  readonly target: string;
  readonly serverSurvived: boolean;
  /** Schemathesis's own summary of its phases. */
  readonly phases: readonly string[];
}

type Result = ServerRun & { readonly score: Score };

const PHASE_LINE = /^ {2}\S+ +(?:Examples|Coverage|Fuzzing|Stateful)(?: \(\D+\))?$/gm;

/** Runs what was asked, then counts every saved run of those targets afresh, so that all are counted alike. */
export async function benchServers(targetsFile: string, options: ServersOptions): Promise<void> {
  const known = readTargets(targetsFile);
  const unknown = options.targets?.find((name) => !known.some((target) => target.name === name));
  if (unknown !== undefined) throw new UsageError(`${targetsFile} has no target named ${unknown}.`);
  const results: Result[] = [];
  for (const target of known.filter(({ name }) => options.targets?.includes(name) ?? true)) {
    for (const tool of options.recount ? [] : options.tools) await runOn(target, tool, options);
    for (const tool of TOOL_NAMES) {
      const folder = join(options.output, 'servers', target.name, tool);
      if (!existsSync(join(folder, 'run.json'))) continue;
      const run = JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8')) as ServerRun;
      const result = { ...run, score: await scoreRun(target, folder, run) };
      saveResults(folder, 'score', result);
      results.push(result);
    }
  }
  saveResults(options.output, 'servers', { results });
  printTable('Real servers', results.map(figuresOf));
  printTable('How each run went', results.map(setUpOf));
}

async function runOn(target: Target, name: ToolName, options: ServersOptions): Promise<void> {
  console.error(`Running ${name} on ${target.name} for ${options.seconds} s`);
  const tool = toolNamed(name, options, options.workers);
  const folder = emptyFolder(options.output, 'servers', target.name, name);
  const origin = `http://127.0.0.1:${target.port}`;
  const readyUrl = new URL(target.ready, origin).href;
  const server = await startServer(['sh', '-c', target.start], readyUrl, join(folder, 'server.log'));
  const logFile = target.logFile ?? server.logFile;
  const start = statSync(logFile).size;
  const { seconds, seed } = options;
  const run = await recordRun(tool, { ...target, base: origin + target.basePath, folder, seconds, seed });
  await pipeline(createReadStream(logFile, { start }), createWriteStream(join(folder, RUN_LOG)));
  const serverSurvived = await answers(readyUrl);
  await server.stop();
  // The copy has all but the start-up, and these logs reach gigabytes.
  rmSync(server.logFile);
  const phases = readFileSync(join(folder, TOOL_LOG), 'utf8').match(PHASE_LINE) ?? [];
  saveResults(folder, 'run', {
    target: target.name,
    ...run,
    serverSurvived,
    phases: phases.map((line) => line.trim()),
  });
}

function figuresOf({ target, tool, version, score }: Result): Row {
  return {
    API: target,
    Operations: score.operations,
    Tool: `${tool} ${version}`,
    Requests: score.requests,
    'With a 2xx': score.succeeded.length,
    'With a 5xx': score.failed.length,
    'Distinct faults': score.faults.length,
    'Logged causes': score.loggedCauses.length,
  };
}

function setUpOf({ target, tool, seconds, starts, serverSurvived, phases, score }: Result): Row {
  return {
    API: target,
    Tool: tool,
    Seconds: seconds,
    'Last request at': score.lastRequestSecond,
    'Exit statuses': starts.map(({ exitStatus }) => exitStatus ?? 'stopped').join(', '),
    '401s': score.answers[401] ?? 0,
    'To no operation': score.unmatched,
    Server: serverSurvived ? 'survived' : 'died',
    Phases: phases.join(', '),
  };
}
