import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '../api/pointer.ts';
import { entityOf } from '../scenario/entity.ts';
import { type Check, NOTHING } from './check.ts';
import { certainViolations, describeViolation } from './invalid-input-accepted.ts';
import { asReadBack, ON_STATE } from './read-back.ts';

/** A value that the schema forbids is not stored and served again. */
export const invalidInputStored: Check = {
  ...ON_STATE,
  id: 'invalid-input-stored',
  oncePerPlace: true,
  settlingTime: undefined,
  judge(visit, trace, basePath) {
    const readBack = visit.succeeded ? asReadBack(visit, trace) : undefined;
    const stored = readBack?.write.succeeded ? entityOf(visit.json) : undefined;
    if (readBack === undefined || stored === undefined) return NOTHING;
    const { write } = readBack;
    const sentAt = `/body${entityOf(write.inputs.body)?.pointer ?? ''}`;
    return certainViolations(write, basePath).flatMap((violation) => {
      const { at, value, keyword, where } = violation;
      // Formats are advice, and a null or empty value may just be the field's resting state.
      if (
        !at.startsWith(`${sentAt}/`) ||
        keyword === 'format' ||
        !value ||
        (typeof value === 'object' && Object.keys(value).length === 0)
      )
        return [];
      const pointer = stored.pointer + at.slice(sentAt.length);
      if (!isDeepStrictEqual(valueAt(visit.json, pointer), value)) return [];
      return {
        cause: `${where} ${keyword}`,
        message: `stores input that breaks the schema: ${describeViolation(violation)}`,
        expectation: { kind: 'differs', pointer, value },
        culprit: write,
      };
    });
  },
};
