import { join } from 'node:path';
import { UsageError } from '../src/api/usage-error.ts';
import { startProxy } from '../src/traffic/proxy.ts';
import { createStore } from '../src/traffic/store.ts';
import { type CommandLine, startProgram } from './program.ts';
import type { Task, Tool } from './tool.ts';

export interface RecordedRun {
  readonly tool: string;
  readonly version: string;
  /** Milliseconds since 1970. Only requests that started within `seconds` of this count. */
  readonly startedAt: number;
  readonly seconds: number;
  readonly starts: readonly { readonly command: CommandLine; readonly exitStatus: number | null }[];
}

export const RECORDING = 'results.db';
export const TOOL_LOG = 'tool.log';

/** Time to finish its reports, in which its requests no longer count. */
const OVERTIME_SECONDS = 20;
/** A tool that ends with this share of its time left is started again, with the next seed. */
const WORTH_RESTARTING = 0.1;

/** Runs a tool for the task's time, through a proxy in front of the task's base, and records into its folder. */
export async function recordRun(tool: Tool, task: Task): Promise<RecordedRun> {
  const { origin } = new URL(task.base);
  const store = createStore(join(task.folder, RECORDING));
  let exchanges = 0;
  const proxy = await startProxy({
    upstream: origin,
    onExchange(exchange) {
      exchanges++;
      store.add(exchange);
    },
  });
  const base = task.base.replace(origin, proxy.origin);
  const startedAt = Date.now();
  const starts: RecordedRun['starts'][number][] = [];
  try {
    let seconds = task.seconds;
    do {
      const command = tool.command({ ...task, base, seconds, seed: task.seed + starts.length });
      const exitStatus = await runTool(command, task.folder, seconds);
      starts.push({ command, exitStatus });
      if (exchanges === 0) throw new UsageError(`${tool.name} sent nothing; see ${join(task.folder, TOOL_LOG)}.`);
      if (exitStatus !== 0 && exitStatus !== 1) break;
      seconds = Math.floor(task.seconds - (Date.now() - startedAt) / 1000);
    } while (seconds > Math.max(5, task.seconds * WORTH_RESTARTING));
  } finally {
    await proxy.close();
    store.close();
  }
  return { tool: tool.name, version: tool.version, startedAt, seconds: task.seconds, starts };
}

export async function runTool(command: CommandLine, folder: string, seconds: number): Promise<number | null> {
  const program = startProgram(command, join(folder, TOOL_LOG), folder);
  const timer = setTimeout(() => void program.stop(), (seconds + OVERTIME_SECONDS) * 1000);
  const exitStatus = await program.exited;
  clearTimeout(timer);
  await program.stop();
  return exitStatus;
}
