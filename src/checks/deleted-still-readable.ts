import { isDeepStrictEqual } from 'node:util';
import { type Json, stringifyJson } from '../api/json.ts';
import { nounsOf } from '../api/words.ts';
import { entityOf } from '../scenario/entity.ts';
import { type Check, NOTHING } from './check.ts';
import { isInHiddenState } from './hidden-state.ts';
import { asReadBack, ON_STATE } from './read-back.ts';

const POLITE_REFUSAL = /false|error|fail|cannot|not /i;

/** What was deleted is gone, or at least shows that it was deleted. */
export const deletedStillReadable: Check = {
  ...ON_STATE,
  id: 'deleted-still-readable',
  judge(visit, trace) {
    const readBack = visit.succeeded ? asReadBack(visit, trace) : undefined;
    if (readBack?.before === undefined || readBack.write !== readBack.holding.deletion) return NOTHING;
    const { write, before, holding } = readBack;
    const [earlier, now] = [entityOf(before.json)?.fields, entityOf(visit.json)?.fields];
    if (earlier === undefined || now === undefined || Object.keys(now).length === 0) return NOTHING;
    if (
      write.json !== undefined &&
      !isDeepStrictEqual(write.json, before.json) &&
      POLITE_REFUSAL.test(stringifyJson(write.json))
    )
      return NOTHING;
    // Any change may be the mark of a soft delete, apart from what any read changes.
    const isUnchanged = Object.entries(now).every(
      ([key, value]) => isDeepStrictEqual(value, earlier[key]) || changesByItself(key, value),
    );
    // Deleting a setting or a counter resets it, and such a thing has no id of its own to show.
    const showsItsId = Object.values(now).some(
      (value) =>
        typeof value !== 'object' && String(value) === stringifyJson(holding.values.at(-1)).replaceAll('"', ''),
    );
    // Nor does a soft delete change what was in such a state already.
    if (!isUnchanged || !showsItsId || isInHiddenState(now)) return NOTHING;
    return [
      {
        cause: holding.resource.shape,
        message: `answers ${write.status}, but ${visit.endpoint.operation.id} still shows the resource unchanged`,
        expectation: { kind: 'status', oneOf: ['404', '410'] },
        culprit: write,
        witnesses: [before],
      },
    ];
  },
};

function changesByItself(key: string, value: Json): boolean {
  const says = (words: RegExp): boolean => nounsOf(key).some((word) => words.test(word));
  return typeof value === 'number'
    ? says(/^(view|hit|visit)$/)
    : says(/^(fetched|retrieved|generated|served|trace)$/) || /^request_?id$/i.test(key);
}
