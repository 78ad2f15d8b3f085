import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { shopAuth } from '../practice/shop/auth.ts';
import { plantedFaults } from '../practice/shop/planted.ts';
import { UsageError } from '../src/api/usage-error.ts';
import { runTool, TOOL_LOG } from './record-run.ts';
import { emptyFolder, printTable, saveResults, share } from './results.ts';
import { freePort, startServer } from './start-server.ts';
import { APISPAR, apispar } from './tool.ts';

interface PracticeOptions {
  readonly output: string;
  readonly seeds: number;
  readonly seconds: number;
}

interface Finding {
  readonly check: string;
  readonly severity: string;
  readonly operation: string;
  readonly message: string;
  readonly steps: readonly { readonly response?: { readonly headers: Record<string, string> } | null }[];
}

const PRACTICE = fileURLToPath(new URL('../practice/main.js', import.meta.url));

export async function benchPractice(options: PracticeOptions): Promise<void> {
  const runs = [];
  for (let seed = 1; seed <= options.seeds; seed++) {
    console.error(`Running seed ${seed}`);
    const faults = await faultsFound('faulty', seed, options);
    runs.push({
      seed,
      missed: plantedFaults.filter((planted) => !faults.some((fault) => shows(fault, planted))).map(({ name }) => name),
      unplanted: faults.filter((fault) => !plantedFaults.some((planted) => shows(fault, planted))).map(describe),
      onCorrect: (await faultsFound('correct', seed, options)).map(describe),
    });
  }
  saveResults(options.output, 'practice', { version: apispar().version, seconds: options.seconds, runs });
  printTable(
    `The practice API, ${options.seconds} s a run`,
    runs.map(({ seed, missed, unplanted, onCorrect }) => ({
      Seed: seed,
      'Planted faults found': share(plantedFaults.length - missed.length, plantedFaults.length),
      Missed: missed.join(', '),
      'Other faults': unplanted.length,
      'Faults on the correct version': onCorrect.length,
    })),
  );
  printTable(
    'Faults that were not planted',
    runs.flatMap(({ seed, unplanted, onCorrect }) => [
      ...unplanted.map((fault) => ({ Seed: seed, Version: 'faulty', Fault: fault })),
      ...onCorrect.map((fault) => ({ Seed: seed, Version: 'correct', Fault: fault })),
    ]),
  );
}

async function faultsFound(version: 'faulty' | 'correct', seed: number, options: PracticeOptions): Promise<Finding[]> {
  const folder = emptyFolder(options.output, 'practice', `${version}-${seed}`);
  const port = await freePort();
  const server = await startServer(
    [process.execPath, PRACTICE, '--port', `${port}`, ...(version === 'correct' ? ['--correct'] : [])],
    `http://127.0.0.1:${port}`,
    join(folder, 'server.log'),
  );
  const schema = /http:\S+/.exec(readFileSync(server.logFile, 'utf8'))?.[0] ?? '';
  writeFileSync(join(folder, 'auth.json'), JSON.stringify(shopAuth));
  const flags = ['--auth', 'auth.json', '--disposable', '--output-folder', 'output', '--seed', `${seed}`];
  const { seconds } = options;
  const exitStatus = await runTool(
    [...APISPAR, 'fuzz', schema, '--max-time', `${seconds}s`, ...flags],
    folder,
    seconds,
  );
  await server.stop();
  if (exitStatus !== 0 && exitStatus !== 1) throw new UsageError(`apispar failed; see ${join(folder, TOOL_LOG)}.`);
  const saved = JSON.parse(readFileSync(join(folder, 'output', 'findings.json'), 'utf8')) as { findings: Finding[] };
  return saved.findings.filter(({ severity }) => severity === 'fault');
}

/** The API names the planted fault in a header where it can, which tells apart two of one kind on one operation. */
function shows(fault: Finding, planted: (typeof plantedFaults)[number]): boolean {
  const names = fault.steps.flatMap(({ response }) => response?.headers['x-planted-fault']?.split(/,\s*/) ?? []);
  const isNamed = names.length === 0 || names.includes(planted.name);
  return fault.check === planted.check && fault.operation === planted.operation && isNamed;
}

function describe({ check, operation, message }: Finding): string {
  return `${check} on ${operation}: ${message}`;
}
