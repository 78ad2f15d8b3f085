import { entityOf } from '../scenario/entity.ts';
import { type Check, NOTHING } from './check.ts';
import { isInHiddenState } from './hidden-state.ts';
import { asReadBack, ON_STATE } from './read-back.ts';

/** Other ids may be lost to a proxy or a router on the way, which says nothing about the creation. */
const PLAIN_ID = /^[\w-]{1,64}$/;

const SCOPE =
  /ref|branch|version|revision|locale|lang|tenant|scope|namespace|workspace|region|env|stage|stat(e|us)|draft/i;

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
    const isHidden = [write.json, write.inputs.body].some((body) => isInHiddenState(entityOf(body)?.fields));
    // A read that can be aimed, say at a branch or a language, looks only in the default place.
    const mayLookElsewhere = visit.endpoint.operation.parameters.some(
      ({ name, in: place }) => place !== 'path' && SCOPE.test(name),
    );
    return [
      {
        cause: holding.resource.shape,
        message: `answers ${write.status}, but ${visit.endpoint.operation.id} then answers ${visit.status} for what it created`,
        expectation: { kind: 'status', oneOf: ['2XX'] },
        culprit: write,
        doubtful: isHidden || mayLookElsewhere,
      },
    ];
  },
};
