import { shortened } from '../api/words.ts';
import { errorMessage } from '../traffic/error-message.ts';
import { errorSignature } from '../traffic/error-signature.ts';
import { type Check, NOTHING } from './check.ts';

/** No input excuses a 5xx. */
export const serverError: Check = {
  id: 'server-error',
  severity: 'fault',
  judge({ status, exchange, endpoint }) {
    const { response } = exchange;
    if (response === undefined || status < 500) return NOTHING;
    // This is how a server asks for a pause.
    if (status === 503 && response.headers['retry-after'] !== undefined) return NOTHING;
    const { text, mute } = errorSignature(exchange);
    const isDeclared = endpoint.operation.responses.some((declared) => declared.status === String(status));
    return [
      {
        cause: mute ? String(status) : `${status} ${text}`,
        message: mute ? `answers ${status}` : `answers ${status}: ${shortened(errorMessage(response), 200)}`,
        expectation: { kind: 'status', oneOf: ['2XX', '3XX', '4XX'] },
        mute,
        mayPass: status >= 502 && status <= 504,
        // "Not implemented" and "unavailable" are deliberate answers, the first to any unknown method.
        doubtful: status === 501 || (status === 503 && isDeclared),
      },
    ];
  },
};
