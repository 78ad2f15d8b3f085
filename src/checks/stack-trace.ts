import { responseText } from '../http/response-body.ts';
import { type Check, NOTHING } from './check.ts';

const FRAME =
  /\bat [\w$.<>/]{3,200}\([\w$]+\.(?:java|kt|scala|groovy):\d+\)|\bat (?:[\w$.<>[\] ]{1,100} \()?(?:file:\/\/|node:|\/|[A-Z]:\\)[^\s()]{1,300}:\d+:\d+|File \\?"[^"]{1,300}\.py\\?", line \d+|[\w/.@-]{1,200}\.go:\d+ \+0x|\.rb:\d+:in |#\d+ [^\s(]{1,300}\.php\(\d+\)|\) in [^\s]{1,300}\.cs:line \d+/;
const SEARCHED_LENGTH = 8000;

/** An error's body does not show the server's code. A success may: a log viewer or a bug tracker serves traces. */
export const stackTrace: Check = {
  id: 'stack-trace',
  severity: 'fault',
  judge({ status, exchange: { response } }) {
    if (response === undefined || status < 400 || response.body.length < 60) return NOTHING;
    const text = responseText(response).slice(0, SEARCHED_LENGTH);
    const frame = /:\d|line \d|\.php\(/.test(text) ? FRAME.exec(text)?.[0] : undefined;
    if (frame === undefined) return NOTHING;
    return [
      {
        cause: 'leak',
        message: `leaks a stack trace in a ${status} answer: ${frame}`,
        expectation: { kind: 'absent-text', text: frame },
      },
    ];
  },
};
