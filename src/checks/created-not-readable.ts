import { type Check, NOTHING } from './check.ts';
import { asReadBack, ON_STATE } from './read-back.ts';

/** Other ids may be lost to a proxy or a router on the way, which says nothing about the creation. */
const PLAIN_ID = /^[\w-]{1,64}$/;

/** What was just created can be read at the address that the API gave it. */
export const createdNotReadable: Check = {
  ...ON_STATE,
  id: 'created-not-readable',
  judge(visit, trace) {
    const readBack = visit.foundNothing ? asReadBack(visit, trace) : undefined;
    if (readBack === undefined) return NOTHING;
    const { holding, write } = readBack;
    const isPlain = holding.values.every((value) => typeof value !== 'object' && PLAIN_ID.test(String(value)));
    if (write !== holding.creation || !holding.isStated || !isPlain) return NOTHING;
    return [
      {
        cause: holding.resource.shape,
        message: `answers ${write.status}, but ${visit.endpoint.operation.id} then answers ${visit.status} for what it created`,
        expectation: { kind: 'status', oneOf: ['2XX'] },
        culprit: write,
      },
    ];
  },
};
