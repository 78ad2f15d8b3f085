import type { TransportFailure } from '../http/exchange.ts';
import { type Check, NOTHING } from './check.ts';

/** A server may hang up on a request that is too large for it, before it has read it all. */
const LARGE_REQUEST = 8000;

function judgeFailure(
  kinds: readonly TransportFailure['kind'][],
  describe: (message: string) => string,
): Check['judge'] {
  return ({ exchange: { failure, request } }) => {
    if (failure === undefined || !kinds.includes(failure.kind)) return NOTHING;
    const headSize = request.headers.reduce((size, [, value]) => size + value.length, request.target.length);
    const isLarge = headSize > LARGE_REQUEST || (request.body?.length ?? 0) > 8 * LARGE_REQUEST;
    if (failure.kind === 'dropped' && isLarge) return NOTHING;
    const doubtful = failure.kind === 'cut-short';
    return [{ cause: failure.kind, message: describe(failure.message), expectation: { kind: 'answer' }, doubtful }];
  };
}

/** Every request gets a whole, well-formed answer. */
export const droppedConnection: Check = {
  id: 'dropped-connection',
  severity: 'fault',
  mustRepeat: true,
  judge: judgeFailure(['dropped', 'malformed'], (message) => `gives no complete answer: ${message}`),
};

/** Every request gets an answer in time. */
export const hang: Check = {
  id: 'hang',
  severity: 'fault',
  mustRepeat: true,
  isCostly: true,
  judge: judgeFailure(['timeout', 'cut-short'], (message) => `hangs: ${message}`),
};

/** No request takes the server down. */
export const serverDied: Check = {
  id: 'server-died',
  severity: 'fault',
  isCostly: true,
  judge: judgeFailure(['died'], () => 'was under way when the server stopped answering'),
};
