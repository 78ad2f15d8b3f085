import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UsageError } from '../src/api/usage-error.ts';
import type { Sample } from '../src/jobs/inspect.ts';
import { askPrism, type Refusal } from './ask-prism.ts';
import { outputOf } from './program.ts';
import { emptyFolder, printTable, saveResults, share } from './results.ts';
import { APISPAR, apispar } from './tool.ts';

interface SchemasOptions {
  readonly output: string;
  readonly prism: string;
  readonly only?: readonly string[];
}

interface Inspection {
  readonly operations: readonly { readonly id: string; readonly sample: Sample | null }[];
  readonly problems: readonly { readonly skipped?: string }[];
}

interface SchemaResult {
  readonly name: string;
  readonly loadError?: string;
  readonly sampled: number;
  readonly unsampled: readonly string[];
  /** Absent when Prism cannot load the schema. */
  readonly refusals?: readonly Refusal[];
}

export async function benchSchemas(folder: string, options: SchemasOptions): Promise<void> {
  if (!existsSync(folder)) throw new UsageError(`The folder ${folder} does not exist.`);
  const versions = { apispar: apispar().version, prism: outputOf([options.prism, '--version']) };
  const names = readdirSync(folder).filter((name) => /\.(json|ya?ml)$/i.test(name));
  const logs = emptyFolder(options.output, 'schemas');
  const results: SchemaResult[] = [];
  for (const name of names.filter((each) => options.only?.includes(each) ?? true)) {
    console.error(`Checking ${name}`);
    results.push({ name, ...(await check(join(folder, name), options.prism, join(logs, `${name}.log`))) });
  }
  saveResults(options.output, 'schemas', { versions, results });
  printResults(results);
}

async function check(schema: string, prism: string, logFile: string): Promise<Omit<SchemaResult, 'name'>> {
  let inspection: Inspection;
  try {
    inspection = JSON.parse(outputOf([...APISPAR, 'inspect', schema, '--json'])) as Inspection;
  } catch (error) {
    return { loadError: messageOf(error), sampled: 0, unsampled: [] };
  }
  const samples = new Map(inspection.operations.flatMap(({ id, sample }) => (sample === null ? [] : [[id, sample]])));
  // An operation that was skipped as broken counts as one without a sample.
  const all = new Set([
    ...inspection.operations.map(({ id }) => id),
    ...inspection.problems.flatMap((each) => each.skipped ?? []),
  ]);
  return {
    sampled: samples.size,
    unsampled: [...all].filter((id) => !samples.has(id)),
    refusals: await askPrism(prism, schema, samples, logFile),
  };
}

function printResults(results: readonly SchemaResult[]): void {
  const judged = results.filter(({ refusals }) => refusals !== undefined);
  const unsampled = results.flatMap(({ name, unsampled }) => unsampled.map((id) => ({ Schema: name, Operation: id })));
  const refusals = judged.flatMap(({ name, refusals = [] }) =>
    refusals.map(({ operation, reason }) => ({ Schema: name, Operation: operation, Reason: reason })),
  );
  const samplesOf = (some: readonly SchemaResult[]): number => some.reduce((sum, { sampled }) => sum + sampled, 0);
  printTable('Schemas', [
    {
      Loaded: share(results.filter(({ loadError }) => loadError === undefined).length, results.length),
      'Operations with a sample': share(samplesOf(results), samplesOf(results) + unsampled.length),
      'Loaded by Prism too': judged.length,
      'Samples that Prism accepts': share(samplesOf(judged) - refusals.length, samplesOf(judged)),
    },
  ]);
  printTable(
    'Not judged',
    results
      .filter((result) => !judged.includes(result))
      .map(({ name, loadError }) => ({ Schema: name, Reason: loadError ?? 'Prism cannot load it' })),
  );
  printTable('Operations without a sample', unsampled);
  printTable('Samples that Prism refuses', refusals);
}
