import { essenceOf } from '../api/media-type.ts';
import { type Check, NOTHING } from './check.ts';
import { declaredContent, declaredResponse, leftTheSchema } from './declared-response.ts';

/** A success comes in a media type that the schema lists for it. */
export const undeclaredMediaType: Check = {
  id: 'undeclared-media-type',
  severity: 'warning',
  oncePerPlace: true,
  judge(visit) {
    const declared = visit.succeeded && !leftTheSchema(visit) ? declaredResponse(visit) : undefined;
    const { response } = visit.exchange;
    if (!declared?.contents.length || !response?.body.length || declaredContent(visit, declared)) return NOTHING;
    const oneOf = declared.contents.map(({ mediaType }) => mediaType);
    const actual = essenceOf(response.headers['content-type']) || 'no media type';
    return [
      {
        cause: declared.where,
        message: `answers with ${actual}, where the schema lists ${oneOf.join(', ')}`,
        expectation: { kind: 'media-type', oneOf },
      },
    ];
  },
};
