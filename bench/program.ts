import { execFileSync, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UsageError } from '../src/api/usage-error.ts';

export type CommandLine = readonly [program: string, ...args: string[]];

export interface Program {
  readonly pid: number;
  readonly logFile: string;
  /** The exit status, or null after a signal. */
  readonly exited: Promise<number | null>;
  isRunning(): boolean;
  /** Ends the program and whatever it started. */
  stop(): Promise<void>;
}

const GRACE_MILLISECONDS = 5000;
const started = new Set<Program>();

/** Starts a program in a process group of its own, and appends all that it prints to a file. */
export function startProgram([command, ...args]: CommandLine, logFile: string, cwd?: string): Program {
  const log = openSync(logFile, 'a');
  const path = command.includes('/') ? resolve(command) : command;
  const child = spawn(path, args, { cwd, detached: true, stdio: ['ignore', log, log] }).on('error', () => {});
  closeSync(log);
  const { pid } = child;
  if (pid === undefined) throw new UsageError(`Cannot start ${command}.`);
  const program: Program = {
    pid,
    logFile,
    exited: new Promise((done) => child.once('exit', done)),
    isRunning: () => child.exitCode === null && child.signalCode === null,
    async stop(): Promise<void> {
      const deadline = Date.now() + GRACE_MILLISECONDS;
      signalGroup(pid, 'SIGTERM');
      while (signalGroup(pid, 0) && Date.now() < deadline) await sleep(20);
      signalGroup(pid, 'SIGKILL');
      await program.exited;
      started.delete(program);
    },
  };
  started.add(program);
  return program;
}

export async function stopEveryProgram(): Promise<void> {
  await Promise.all([...started].map((program) => program.stop()));
}

/** Whether the group still has a process. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

export function outputOf([command, ...args]: CommandLine): string {
  try {
    return execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' }).trim();
  } catch (error) {
    throw new UsageError(messageOf(error).trim());
  }
}
