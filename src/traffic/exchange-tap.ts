import type { Exchange, TransportFailure, WireResponse } from '../http/exchange.ts';
import { declaredFraming, type Framing, type Message, MessageReader } from './message-reader.ts';
import { wireResponse } from './wire-response.ts';

interface Pending {
  readonly request: Message;
  readonly startedAt: number;
  response?: Message;
}

/** What is kept of each body. The whole of it is still passed on. */
const MAX_BODY_BYTES = 1024 * 1024;

/** Watches both directions of one connection, and pairs its requests with their answers. */
export class ExchangeTap {
  readonly requests: MessageReader;
  readonly responses: MessageReader;
  readonly #onExchange: (exchange: Exchange) => void;
  readonly #pending: Pending[] = [];

  constructor(onExchange: (exchange: Exchange) => void) {
    this.#onExchange = onExchange;
    this.requests = new MessageReader({ onHead: (head) => this.#onRequest(head), onEnd: () => {} }, MAX_BODY_BYTES);
    this.responses = new MessageReader(
      { onHead: (head) => this.#onResponse(head), onEnd: (message) => this.#onResponseEnd(message) },
      MAX_BODY_BYTES,
    );
  }

  /** The connection is over: whatever still waits is reported with as much of an answer as it got. */
  close(failure: TransportFailure): void {
    const malformed: TransportFailure = { kind: 'malformed', message: 'The answer is not HTTP.' };
    for (const pending of this.#pending.splice(0)) {
      if (pending.response !== undefined) this.#report(pending, wireResponse(pending.response, false, MAX_BODY_BYTES));
      else this.#report(pending, undefined, this.responses.hasStrayBytes ? malformed : failure);
    }
  }

  #onRequest(request: Message): Framing {
    this.#pending.push({ request, startedAt: now() });
    return declaredFraming(request) ?? 0;
  }

  #onResponse(response: Message): Framing {
    const pending = this.#pending[0];
    if (pending === undefined || !response.start[0]?.startsWith('HTTP/')) return 'tunnel';
    const status = Number.parseInt(response.start[1] ?? '', 10);
    if (Number.isNaN(status)) return 'tunnel';
    if (status < 200 && status !== 101) return 0;
    pending.response = response;
    if (status === 101) return 'tunnel';
    if (status === 204 || status === 304 || pending.request.start[0] === 'HEAD') return 0;
    return declaredFraming(response) ?? 'close';
  }

  #onResponseEnd(response: Message): void {
    const pending = this.#pending[0];
    if (pending?.response !== response) return;
    this.#pending.shift();
    this.#report(pending, wireResponse(response, true, MAX_BODY_BYTES));
  }

  #report({ request, startedAt }: Pending, response?: WireResponse, failure?: TransportFailure): void {
    const [method = '', target = ''] = request.start;
    const body = request.size === 0 ? undefined : Buffer.concat(request.body);
    this.#onExchange({
      request: { method, target, headers: request.headers, body },
      response,
      failure,
      startedAt,
      duration: now() - startedAt,
    });
  }
}

function now(): number {
  return performance.timeOrigin + performance.now();
}
