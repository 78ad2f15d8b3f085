import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type CommandLine, outputOf } from './program.ts';

export const TOOL_NAMES = ['apispar', 'schemathesis'] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export interface ToolOptions {
  readonly tools: readonly ToolName[];
  readonly schemathesis: string;
}

/** What each tool is told, in its own flags. */
export interface Task {
  readonly schema: string;
  readonly base: string;
  readonly seconds: number;
  readonly seed: number;
  /** Holds the tool's log and whatever else it writes. */
  readonly folder: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly authFile?: string;
  readonly excludedPaths?: readonly string[];
}

export interface Tool {
  readonly name: string;
  readonly version: string;
  command(task: Task): CommandLine;
}

export const APISPAR: CommandLine = [process.execPath, fileURLToPath(new URL('../src/cli/main.js', import.meta.url))];

export function apispar(): Tool {
  const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as Tool;
  return {
    name: 'apispar',
    version: manifest.version,
    command: (task) => [
      ...APISPAR,
      'fuzz',
      task.schema,
      ...flags({ base: task.base, 'max-time': `${task.seconds}s`, seed: task.seed, auth: task.authFile }),
      ...flags({ header: headersOf(task), 'exclude-path': task.excludedPaths }),
      ...flags({ disposable: true, 'output-folder': join(task.folder, 'output') }),
    ],
  };
}

/** Every phase and check, not stopped by failures or health checks, and with no made-up credentials. */
function schemathesis(command: string, workers: number): Tool {
  return {
    name: 'schemathesis',
    version: outputOf([command, '--version']).replace(/.*version /, ''),
    command: (task) => [
      command,
      'run',
      task.schema,
      ...flags({ url: task.base, 'max-time': task.seconds, seed: task.seed, 'auth-wfc': task.authFile, workers }),
      ...flags({ header: headersOf(task), 'exclude-path-regex': prefixPattern(task.excludedPaths ?? []) }),
      ...flags({ 'continue-on-failure': true, 'suppress-health-check': 'all' }),
      ...flags({ 'generation-with-security-parameters': 'false', 'no-color': true }),
    ],
  };
}

export function toolNamed(name: ToolName, options: ToolOptions, workers: number): Tool {
  return name === 'apispar' ? apispar() : schemathesis(options.schemathesis, workers);
}

/** A list repeats its flag, and `true` is a flag without a value. */
function flags(values: Record<string, string | number | true | readonly string[] | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value = []]) =>
    [value].flat().flatMap((each) => (each === true ? [`--${name}`] : [`--${name}`, `${each}`])),
  );
}

function headersOf({ headers = {} }: Task): string[] {
  return Object.entries(headers).map((header) => header.join(': '));
}

function prefixPattern(prefixes: readonly string[]): string | undefined {
  if (prefixes.length === 0) return undefined;
  return `^(${prefixes.map((prefix) => prefix.replace(/[^\w/]/g, '\\$&')).join('|')})`;
}
