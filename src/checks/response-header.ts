import type { ResponseHeader } from '../api/operation.ts';
import { type Check, NOTHING, quoted } from './check.ts';
import { declaredResponse, leftTheSchema } from './declared-response.ts';

/** A response has the headers that the schema requires, and its numeric ones are numbers. */
export const responseHeader: Check = {
  id: 'response-header',
  severity: 'fault',
  oncePerPlace: true,
  judge(visit) {
    const declared = declaredResponse(visit);
    if (!declared?.headers.length || leftTheSchema(visit)) return NOTHING;
    return declared.headers.flatMap((header) => {
      const flaw = flawOf(header, visit.exchange.response?.headers[header.name]);
      if (flaw === undefined) return [];
      return {
        cause: `${declared.where} ${header.name}`,
        message: `answers ${visit.status} ${flaw}`,
        expectation: { kind: 'header', name: header.name },
        doubtful: !visit.succeeded,
      };
    });
  },
};

function flawOf({ name, required, schema }: ResponseHeader, value: string | undefined): string | undefined {
  if (value === undefined) return required ? `without the required header ${name}` : undefined;
  const isNumeric = schema.types.length > 0 && schema.types.every((type) => type === 'integer' || type === 'number');
  return isNumeric && Number.isNaN(Number(value)) ? `with ${quoted(value)} in the numeric header ${name}` : undefined;
}
