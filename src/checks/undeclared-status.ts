import { type Check, NOTHING } from './check.ts';
import { declaredResponse, leftTheSchema } from './declared-response.ts';

/** What any server may say to a request that it cannot route, read, admit or afford; no schema lists these. */
const GENERIC = new Set([401, 405, 406, 408, 413, 414, 415, 429, 431]);

/** The schema lists every status that an operation answers. */
export const undeclaredStatus: Check = {
  id: 'undeclared-status',
  severity: 'warning',
  judge(visit) {
    const { status, endpoint } = visit;
    const { responses } = endpoint.operation;
    if (status === 0 || status >= 500 || GENERIC.has(status) || responses.length === 0) return NOTHING;
    if (leftTheSchema(visit) || declaredResponse(visit)) return NOTHING;
    return [
      {
        cause: String(status),
        message: `answers ${status}, which the schema does not list`,
        expectation: { kind: 'status', oneOf: responses.map((response) => response.status) },
      },
    ];
  },
};
