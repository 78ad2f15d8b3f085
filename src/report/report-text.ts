import { join } from 'node:path';
import type { Api } from '../api/operation.ts';
import type { Finding } from '../scenario/finding.ts';
import type { OperationResult, RunResult } from '../scenario/run-result.ts';
import { findingLine, findingText } from './finding-text.ts';
import { counted, printable } from './printable.ts';

const WARNINGS_PER_CHECK = 3;

const ENDINGS: Record<RunResult['ending'], string[]> = {
  finished: [],
  interrupted: ['The run was interrupted.'],
  'api-died': ['The API stopped answering and did not come back, which ended the run.'],
  'could-not-run': [],
};

/** The whole result as plain text, with what matters most at the end, where a terminal shows it. */
export function reportText(result: RunResult, api: Api, options: { folder: string; inFull?: boolean }): string {
  const faults = result.findings.filter(({ severity }) => severity === 'fault');
  const warnings = result.findings.filter(({ severity }) => severity === 'warning');
  const inFull = (finding: Finding): string[] => findingText(finding, result, api);
  const onceForAll = (group: Finding[]): string[] => {
    const [first, ...others] = group.toSorted((one, other) => one.steps.length - other.steps.length);
    const also = others.map(({ id, operation }) => printable(`  Also ${id}: ${operation}`));
    return [...inFull(first as Finding), ...also];
  };
  const sections = [
    unreached(result.operations),
    ...(options.inFull ? warnings.map(inFull) : [warningDigest(warnings, options.folder)]),
    ...(options.inFull ? faults.map(inFull) : [...groupBy(faults, sharedCause).values()].map(onceForAll)),
    faults.length > 0 || options.inFull ? variablesNote(result) : [],
    summary(result, faults.length, options.folder),
  ];
  return sections
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** One piece of shared code often fails with the same words on many operations. */
function sharedCause({ check, cause, id }: Finding): string {
  return check === 'server-error' && !/^\d+($| with | after )/.test(cause) ? cause : id;
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const SKIPPED = {
  unsafe:
    'Skipped, since they would change data that was there before. On a throwaway instance, --disposable tests them.',
  'lock-out': "Skipped, since they could end the run's own access.",
};

function unreached(operations: readonly OperationResult[]): string[] {
  const missed = operations.filter(({ succeeded }) => !succeeded);
  if (missed.length === 0) return [];
  const groups = groupBy(missed, ({ skipped, advice }) => (skipped ? SKIPPED[skipped] : (advice ?? '')));
  return [
    `${counted(missed.length, 'operation')} never succeeded:`,
    ...[...groups].flatMap(([advice, group]) => [
      `  ${advice}`,
      ...group.map(({ id, reason }) => `    ${printable(reason ? `${id}: ${reason}` : id)}`),
    ]),
  ];
}

function warningDigest(warnings: readonly Finding[], folder: string): string[] {
  if (warnings.length === 0) return [];
  return [
    `${counted(warnings.length, 'warning')}, each with its curl commands in ${join(folder, 'report.txt')}:`,
    ...[...groupBy(warnings, ({ check }) => check)].flatMap(([check, group]) => [
      ...group.slice(0, WARNINGS_PER_CHECK).map((warning) => `  ${findingLine(warning)}`),
      ...(group.length > WARNINGS_PER_CHECK ? [`  … and ${group.length - WARNINGS_PER_CHECK} more of ${check}`] : []),
    ]),
  ];
}

function variablesNote({ credentials }: RunResult): string[] {
  return Object.entries(credentials).flatMap(([user, references]) =>
    references.map(({ variable, name, in: place }) =>
      printable(
        `Before pasting the commands, export ${variable} with the ${name} ${place === 'query' ? 'parameter' : place} of user "${user}".`,
      ),
    ),
  );
}

function summary(result: RunResult, faults: number, folder: string): string[] {
  const { operations, findings, requests, seconds, seed, nonce, leftovers, disposable } = result;
  const reached = operations.filter(({ succeeded }) => succeeded).length;
  const skipped = operations.filter((operation) => operation.skipped === 'unsafe').length;
  return [
    ...ENDINGS[result.ending],
    `${counted(requests, 'request')} in ${seconds} s (seed ${seed}, nonce ${nonce}). ${reached} of ${counted(operations.length, 'operation')} succeeded.`,
    ...(skipped > 0
      ? [`${counted(skipped, 'operation')} skipped to protect existing data; --disposable lifts that.`]
      : []),
    ...(leftovers.deletable > 0
      ? [`${counted(leftovers.deletable, 'created resource')} not deleted. To try again, run: apispar clean ${folder}`]
      : []),
    ...(leftovers.undeletable > 0 && !disposable
      ? [
          `${counted(leftovers.undeletable, 'created resource')} left in the API: the run found no address at which to delete them.`,
        ]
      : []),
    `${counted(faults, 'fault')} and ${counted(findings.length - faults, 'warning')}, saved in ${join(folder, 'findings.json')}.`,
  ];
}
