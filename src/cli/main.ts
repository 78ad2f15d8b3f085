#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { UsageError } from '../api/usage-error.ts';
import { printable } from '../report/printable.ts';
import { CONNECTION_FLAGS, DISPOSABLE, FUZZ_FLAGS, OUTPUT_FOLDER, settingsFrom } from './flags.ts';

const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string };
const program = new Command('apispar')
  .description('A sparring partner for web APIs.\nExit status: 0 no faults, 1 faults, 2 could not run.')
  .version(version)
  .exitOverride()
  // An unknown `--flag=value` may hold a secret.
  .configureOutput({
    outputError: (text, write) => write(text.replace(/^error: /, 'apispar: ').replace(/('--[\w-]+)=.*'/, "$1'")),
  });

function command(usage: string, description: string, flags: typeof CONNECTION_FLAGS): Command {
  return flags.reduce((all, flag) => all.addOption(flag), program.command(usage).description(description));
}

// Each command loads its code only when it runs, so that the others start quickly.
command('demo', 'start a practice API, fuzz it and show the report', [OUTPUT_FOLDER]).action(async (flags: object) => {
  process.exitCode = await (await import('./demo.ts')).demoCommand(flags);
});
command('fuzz <schema>', 'find faults in a running API, from the path or URL of its OpenAPI schema', FUZZ_FLAGS).action(
  async (schema: string, flags: object) => {
    process.exitCode = await (await import('./fuzz.ts')).fuzzCommand({ ...settingsFrom(flags), schema });
  },
);
command('inspect <schema>', 'show what was understood of a schema; calls no operation', CONNECTION_FLAGS)
  .option('--json', 'print JSON')
  .action(async (schema: string, flags: { json?: boolean }) => {
    process.exitCode = await (await import('./inspect.ts')).inspectCommand(
      { ...settingsFrom(flags), schema },
      flags.json === true,
    );
  });
command('replay <folder> [id]', 'run saved findings again', [...CONNECTION_FLAGS, DISPOSABLE]).action(
  async (folder: string, id: string | undefined, flags: object) => {
    process.exitCode = await (await import('./replay.ts')).replayCommand({ ...settingsFrom(flags), folder, id });
  },
);
command('clean <folder>', 'delete what a killed run left in the API', CONNECTION_FLAGS).action(
  async (folder: string, flags: object) => {
    process.exitCode = await (await import('./clean.ts')).cleanCommand({ ...settingsFrom(flags), folder });
  },
);

// A reader that goes away, as `head` does, must not cut a run's clean-up short.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof UsageError) console.error(`apispar: ${printable(error.message)}`);
  else if (!(error instanceof CommanderError)) console.error('apispar: an internal error stopped the run.', error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
