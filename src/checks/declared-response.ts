import { essenceOf, matchesRange } from '../api/media-type.ts';
import type { Content, ResponseSpec } from '../api/operation.ts';
import type { Visit } from '../scenario/visit.ts';

/** The response that the schema declares for the visit's status. A 5xx is a finding as it is, and has none. */
export function declaredResponse({ status, endpoint }: Visit): ResponseSpec | undefined {
  if (status === 0 || status >= 500) return undefined;
  const { responses } = endpoint.operation;
  for (const wanted of [String(status), `${Math.floor(status / 100)}XX`, 'default']) {
    const response = responses.find((each) => each.status === wanted);
    if (response) return response;
  }
  return undefined;
}

export function declaredContent(visit: Visit, response: ResponseSpec): Content | undefined {
  const mediaType = essenceOf(visit.exchange.response?.headers['content-type']);
  const { contents } = response;
  return (
    contents.find((each) => each.mediaType === mediaType) ??
    contents.find((each) => matchesRange(each.mediaType, mediaType))
  );
}

/** Whether the call asked for something other than what the schema describes, as it does with another Accept header. */
export function leftTheSchema({ step }: Visit): boolean {
  return step.call.override?.accept !== undefined;
}
