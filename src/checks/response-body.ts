import { essenceOf, kindOf } from '../api/media-type.ts';
import type { Violation } from '../api/schema.ts';
import { responseText } from '../http/response-body.ts';
import { leavesOf } from '../scenario/leaves.ts';
import type { Trace } from '../scenario/trace.ts';
import type { Visit } from '../scenario/visit.ts';
import { type Check, NOTHING, quoted, type Suspicion } from './check.ts';
import { declaredContent, declaredResponse, leftTheSchema } from './declared-response.ts';

/** What breaks a client generated from the schema. Other keywords only narrow a value, and drift more often. */
const STRUCTURAL = /^(type|required|enum|const|oneOf|anyOf)$/;

/** A JSON body parses, and fits the schema that is declared for its status and media type. */
export const responseBody: Check = {
  id: 'response-body',
  severity: 'fault',
  oncePerPlace: true,
  judge(visit, trace) {
    const { response, request } = visit.exchange;
    const declared = declaredResponse(visit);
    if (!declared?.contents.length || !response || response.truncated) return NOTHING;
    const isEmpty = response.body.length === 0;
    if (isEmpty && visit.status !== 200) return NOTHING;
    if (request.method === 'HEAD' || leftTheSchema(visit)) return NOTHING;
    const schema =
      kindOf(essenceOf(response.headers['content-type'])) === 'json' && declaredContent(visit, declared)?.schema;
    if (!schema || schema.format === 'binary') return NOTHING;
    // `default` mostly describes errors, and frameworks write many errors by themselves.
    const doubtful = !visit.succeeded || declared.status === 'default';
    if (visit.json !== undefined) {
      const violations = schema.validate(visit.json, 'response');
      return violations.length === 0
        ? NOTHING
        : violations.map((violation) => suspicionOf(violation, doubtful, visit, trace));
    }
    if (parses(responseText(response))) return NOTHING;
    return [
      {
        cause: `${declared.where} syntax`,
        message: `answers ${visit.status} with ${isEmpty ? 'an empty' : 'a'} body that is labelled JSON and is not`,
        expectation: { kind: 'conforms', pointer: '', keyword: 'syntax', where: schema.where },
        // Many frameworks write a null as no body at all.
        doubtful: doubtful || isEmpty || schema.types.includes('string'),
      },
    ];
  },
};

/** A body can be sound and still be nested too deeply to be checked. */
function parses(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function suspicionOf(violation: Violation, doubtful: boolean, visit: Visit, trace: Trace): Suspicion {
  const { keyword, at, value } = violation;
  // All that one object lacks is one finding.
  const where = keyword === 'required' ? violation.where.slice(0, violation.where.lastIndexOf('/')) : violation.where;
  const isNull = value === null;
  const shown = value === undefined ? '' : `, not ${quoted(value)}`;
  return {
    cause: `${where} ${isNull ? 'null' : keyword}`,
    message: `answers ${visit.status} with a body ${at ? `whose ${at}` : 'that'} ${violation.message}${shown} (${where})`,
    expectation: { kind: 'conforms', pointer: at, keyword, where },
    doubtful:
      doubtful ||
      isNull ||
      !STRUCTURAL.test(keyword) ||
      (keyword === 'enum' ? wasSent(violation, trace) : keyword === 'required' && choosesFields(visit)),
  };
}

/** A client that asks for some fields only cannot expect the others. */
function choosesFields({ exchange }: Visit): boolean {
  return /[?&][^=&]*(field|select|column|attr|prop|projection|include|exclude|only|omit|view|part|mask)/i.test(
    exchange.request.target,
  );
}

/** Handing back invalid input is the business of the check on stored input. */
function wasSent({ value }: Violation, trace: Trace): boolean {
  return trace.visits.some((visit) => visit.isWrite && leavesOf(visit.inputs).some((leaf) => leaf.value === value));
}
