import type { Violation } from '../api/schema.ts';
import { judgeRequest } from '../http/validity.ts';
import type { Visit } from '../scenario/visit.ts';
import { type Check, NOTHING, quoted } from './check.ts';

/** How the bytes that were sent break the schema beyond doubt. */
export function certainViolations(visit: Visit, basePath: string): readonly Violation[] {
  visit.violations ??= judgeRequest(visit.endpoint.operation, visit.exchange.request, basePath).violations;
  return visit.violations;
}

export function describeViolation({ at, message, value }: Violation): string {
  return `${at} ${message}${value === undefined ? '' : `, and was ${quoted(value)}`}`;
}

/** A request that breaks the schema is refused. Many APIs ignore or repair such input on purpose, hence a warning. */
export const invalidInputAccepted: Check = {
  id: 'invalid-input-accepted',
  severity: 'warning',
  causesFor: ({ parameters, body }) => [...parameters.map((parameter) => parameter.in), ...(body ? ['body'] : [])],
  judge(visit, _trace, basePath) {
    const [violation] = visit.succeeded ? certainViolations(visit, basePath) : [];
    if (violation === undefined) return NOTHING;
    return [
      {
        cause: violation.at.split('/')[1] ?? '',
        message: `accepts input that breaks the schema: ${describeViolation(violation)}`,
        expectation: { kind: 'status', oneOf: ['4XX'] },
      },
    ];
  },
};
