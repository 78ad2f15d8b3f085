import { childPointer } from '../api/pointer.ts';
import { entityOf } from '../scenario/entity.ts';
import { type Check, NOTHING, quoted } from './check.ts';
import { certainViolations } from './invalid-input-accepted.ts';
import { asReadBack, mayBeStoredAs, ON_STATE, writtenFields } from './read-back.ts';

/** Fields that servers keep to themselves, even those that hand the request back as their answer. */
const SERVER_MANAGED = /^_?(id|uuid|version|revision|etag)$|creat|updat|modif|passw|secret|token/i;

const FREE_TEXT = /^(name|title|description|text|body|content)$/i;

/** What an update reported as stored is there on the next read. */
export const updateLost: Check = {
  ...ON_STATE,
  id: 'update-lost',
  judge(visit, trace, basePath) {
    const readBack = visit.succeeded ? asReadBack(visit, trace) : undefined;
    if (readBack?.before === undefined || readBack.write.endpoint.role !== 'update' || !readBack.write.succeeded)
      return NOTHING;
    const { write, before } = readBack;
    const declared = write.endpoint.operation.body?.contents[0]?.schema.properties;
    const writable = [...(declared ?? [])].filter(([key, { readOnly }]) => !readOnly && !SERVER_MANAGED.test(key));
    const changes = writtenFields(readBack, visit).filter(
      ({ key, sent, before: old }) =>
        writable.some(([name]) => name === key) && sent !== '' && !mayBeStoredAs(sent, old),
    );
    const lost = changes.filter(({ before: old, after }) => after === old);
    const answer = entityOf(write.json)?.fields ?? {};
    const reported = lost.find(({ key, sent }) => answer[key] === sent);
    // A server may keep a field or two to itself, but not most of them, the required ones included.
    const required = write.endpoint.operation.body?.contents[0]?.schema.required;
    const isMost =
      lost.length > writable.length / 2 && lost.some(({ key }) => required?.has(key) || FREE_TEXT.test(key));
    const proof = reported ?? (isMost && lost.length === changes.length ? lost[0] : undefined);
    // An answer that shows the old value is honest about ignoring the field, and one that shows none is no proof.
    const field = proof ?? lost.find(({ key }) => !Object.hasOwn(answer, key));
    if (field === undefined || certainViolations(write, basePath).length > 0) return NOTHING;
    return [
      {
        cause: 'lost',
        message: `answers ${write.status} to ${field.key} = ${quoted(field.sent)}, but the next read still shows ${quoted(field.after)}`,
        expectation: {
          kind: 'equals',
          pointer: field.pointer,
          value: write.referenceTo('request', childPointer(`/body${entityOf(write.inputs.body)?.pointer}`, field.key)),
        },
        culprit: write,
        witnesses: [before],
        doubtful: proof === undefined,
      },
    ];
  },
};
