import { Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../src/api/usage-error.ts';
import { benchMemory } from './memory.ts';
import { benchPractice } from './practice.ts';
import { stopEveryProgram } from './program.ts';
import { benchRate } from './rate.ts';
import { benchSchemas } from './schemas.ts';
import { benchServers } from './servers.ts';
import { benchStartup } from './startup.ts';
import { TOOL_NAMES } from './tool.ts';

const program = new Command('npm run bench --').description('Measures apispar, beside its peers.');
const schemathesis = new Option('--schemathesis <command>', "Schemathesis's command").default('st');
const tools = new Option('--tools <names...>', 'the tools to run').choices(TOOL_NAMES).default(TOOL_NAMES);

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function counts(text: string): number[] {
  return text.split(',').map(count);
}

function part(name: string, description: string): Command {
  return program.command(name).description(description).option('--output <folder>', 'for results', 'bench-results');
}

part('schemas <folder>', 'how many schemas load, and how many samples Prism accepts')
  .option('--prism <command>', "Prism's command", 'prism')
  .option('--only <names...>', 'file names to keep to')
  .action(benchSchemas);

part('rate', 'requests a second against a trivial server')
  .addOption(tools)
  .addOption(schemathesis)
  .option('--seconds <n>', 'for each run', count, 60)
  .option('--workers <list>', "Schemathesis's worker counts to try", counts, [1, 2])
  .action(benchRate);

part('startup <schema>', 'time from the start of the process to its first request')
  .addOption(tools)
  .addOption(schemathesis)
  .option('--runs <n>', 'for each tool', count, 5)
  .action(benchStartup);

part('memory', "apispar's resident memory over a long run")
  .option('--seconds <n>', 'length of the run', count, 600)
  .action(benchMemory);

part('servers <targets-file>', 'operations reached and faults found on real servers')
  .addOption(tools)
  .addOption(schemathesis)
  .option('--targets <names...>', 'the targets to run')
  .option('--seconds <n>', 'for each run', count, 300)
  .option('--seed <n>', 'for both tools', count, 1)
  .option('--workers <n>', "Schemathesis's worker count", count, 1)
  .option('--recount', 'run nothing, and count the saved recordings again')
  .action(benchServers);

part('practice', 'planted faults found, and false alarms, on the practice API')
  .option('--seeds <n>', 'how many seeds, from 1', count, 20)
  .option('--seconds <n>', 'for each run', count, 10)
  .action(benchPractice);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => void stopEveryProgram().then(() => process.exit(2)));
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof UsageError ? error.message : error);
  await stopEveryProgram();
  process.exit(2);
}
