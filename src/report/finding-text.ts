import type { Scalar } from '../api/json.ts';
import type { Api, Operation } from '../api/operation.ts';
import { resolveBase } from '../http/base-url.ts';
import { compileCall } from '../http/compile-call.ts';
import type { Finding } from '../scenario/finding.ts';
import { leavesOf } from '../scenario/leaves.ts';
import type { RunResult } from '../scenario/run-result.ts';
import { type Hole, isHole } from '../values/hole.ts';
import { curlScript } from './curl.ts';
import { printable } from './printable.ts';

const LOG_LINES = 8;

export function findingLine({ id, check, operation, message }: Finding): string {
  return printable(`${id} ${check}: ${operation} ${message}`);
}

/** A finding with the commands that reproduce it. */
export function findingText(finding: Finding, result: RunResult, api: Api): string[] {
  const { repeats, occurrences, serverLog, steps } = finding;
  const seen = occurrences === 1 ? 'Seen once' : `Seen ${occurrences.toLocaleString('en')} times`;
  const replayed = repeats
    ? 'repeats when replayed alone'
    : repeats === false
      ? 'did not repeat when replayed alone'
      : 'the run ended before it was replayed';
  const answers = steps.map(({ response }) => response?.status ?? 'none').join(', ');
  return [
    `${finding.severity.toUpperCase()} ${findingLine(finding)}`,
    `  ${seen}; ${replayed}. ${steps.length === 1 ? 'Answer' : 'Answers'}: ${answers}.`,
    ...(serverLog
      ?.split('\n')
      .slice(0, LOG_LINES)
      .map((line) => `  log: ${printable(line.trim())}`) ?? []),
    ...curlOf(finding, result, api).map((line) => `    ${line}`),
  ];
}

function curlOf({ scenario, steps: shown }: Finding, result: RunResult, api: Api): string[] {
  const base = resolveBase(api, result.base);
  const steps = scenario.steps.map(({ call }, index) => {
    const operation = api.operations.find(({ id }) => id === call.operation) as Operation;
    const holes = new Map<Hole, Scalar>();
    for (const { pointer, value } of leavesOf(call.inputs)) {
      if (isHole(value)) holes.set(value, shown[index]?.holes[pointer] ?? null);
    }
    const credentials = result.credentials[call.user ?? ''] ?? [];
    return { template: compileCall(operation, call, base.pathOf(operation)), holes, inputs: call.inputs, credentials };
  });
  return curlScript(steps, base.origin, { insecure: result.insecure });
}
