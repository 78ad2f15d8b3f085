import { Refusal } from '../router/refusal.ts';
import type { Answer } from '../router/route.ts';
import { INT32, list, named, object, type Schema, STRING } from '../router/schema.ts';

/** One way to word a broken business rule. Parts of an API that grew up on different frameworks each keep their own. */
interface RuleStyle {
  responses: { 422: Answer };
  refuse(field: string, complaint: string): never;
}

function style(mediaType: string, schema: Schema, word: (field: string, complaint: string) => unknown): RuleStyle {
  return {
    responses: { 422: { description: 'A business rule is broken', mediaType, schema } },
    refuse(field, complaint) {
      throw new Refusal({ status: 422, mediaType, body: word(field, complaint) });
    },
  };
}

export const plainText: RuleStyle = style('text/plain', STRING, (field, complaint) => `Unknown ${field}. ${complaint}`);

export const problemDetails: RuleStyle = style(
  'application/problem+json',
  named('Problem', object({ title: STRING, status: INT32, detail: STRING })),
  (field, complaint) => ({ title: 'Validation failed', status: 422, detail: `${field} ${complaint}` }),
);

export const violationList: RuleStyle = style(
  'application/json',
  named('Violations', object({ errors: list(object({ field: STRING, defaultMessage: STRING })) })),
  (field, defaultMessage) => ({ errors: [{ field, defaultMessage }] }),
);

export const fieldMap: RuleStyle = style(
  'application/json',
  named('FieldErrors', { type: 'object', additionalProperties: list(STRING) }),
  (field, complaint) => ({ [field]: [complaint] }),
);
