import type { Header } from '../http/exchange.ts';

export interface Message {
  /** The three parts of the first line, such as method, target and version. */
  readonly start: readonly string[];
  readonly headers: readonly Header[];
  /** The body so far, without chunk framing, up to the reader's limit. */
  readonly body: Buffer[];
  /** Counts the bytes past the limit too. */
  size: number;
}

/** A length in bytes, or how the body's end shows. After `tunnel` the connection no longer carries HTTP. */
export type Framing = number | 'chunked' | 'close' | 'tunnel';

export interface MessageListener {
  onHead(message: Message): Framing;
  onEnd(message: Message): void;
}

type State = 'head' | 'body' | 'size' | 'chunk' | 'trailer' | 'stopped';

const MAX_HEAD_LENGTH = 1024 * 1024;
const HEAD_END = /\n\r?\n/;

/** The framing that a message's headers declare. */
export function declaredFraming({ headers }: Message): Framing | undefined {
  let length: number | undefined;
  for (const [name, value] of headers) {
    if (name.length === 17 && /^transfer-encoding$/i.test(name) && /chunked$/i.test(value)) return 'chunked';
    if (name.length === 14 && /^content-length$/i.test(name) && /^\d+$/.test(value)) length = Number(value);
  }
  return length;
}

/**
 * Finds the HTTP/1 messages in one direction of a connection. Node's parser would refuse the odd methods, targets and
 * headers that fuzzers send on purpose; an observer needs only to know where each message ends.
 */
export class MessageReader {
  readonly #listener: MessageListener;
  readonly #maxBodyBytes: number;
  #state: State = 'head';
  #text = '';
  #remaining = 0;
  #message: Message = { start: [], headers: [], body: [], size: 0 };

  constructor(listener: MessageListener, maxBodyBytes: number) {
    this.#listener = listener;
    this.#maxBodyBytes = maxBodyBytes;
  }

  /** Whether bytes have come that belong to no message's head or body. */
  get hasStrayBytes(): boolean {
    return this.#state === 'stopped' || this.#text.trim() !== '';
  }

  push(bytes: Buffer): void {
    let at = 0;
    while (at < bytes.length && this.#state !== 'stopped') {
      if (this.#state === 'head') at = this.#readHead(bytes, at);
      else if (this.#state === 'body' || this.#state === 'chunk') at = this.#readBody(bytes, at);
      else at = this.#readLine(bytes, at);
      if (this.#text.length > MAX_HEAD_LENGTH) this.#state = 'stopped';
    }
  }

  /** The sender has closed the connection in good order. */
  end(): void {
    if (this.#state === 'body' && this.#remaining === Infinity) this.#finish();
  }

  #readHead(bytes: Buffer, at: number): number {
    const blankLine = bytes.indexOf('\r\n\r\n', at, 'latin1');
    const stop = blankLine < 0 ? bytes.length : blankLine + 4;
    const text = (this.#text + bytes.toString('latin1', at, stop)).trimStart();
    const end = HEAD_END.exec(text);
    this.#text = end === null ? text : '';
    if (end === null) return stop;
    this.#begin(parseHead(text.slice(0, end.index)));
    return stop - (text.length - end.index - end[0].length);
  }

  #begin(message: Message): void {
    this.#message = message;
    const framing = this.#listener.onHead(message);
    if (framing === 0 || framing === 'tunnel') this.#finish();
    else this.#state = framing === 'chunked' ? 'size' : 'body';
    if (framing === 'tunnel') this.#state = 'stopped';
    this.#remaining = typeof framing === 'number' ? framing : Infinity;
  }

  #readBody(bytes: Buffer, at: number): number {
    const length = Math.min(this.#remaining, bytes.length - at);
    const kept = Math.min(length, this.#maxBodyBytes - this.#message.size);
    if (kept > 0) this.#message.body.push(bytes.subarray(at, at + kept));
    this.#message.size += length;
    this.#remaining -= length;
    if (this.#remaining === 0) {
      if (this.#state === 'chunk') this.#state = 'size';
      else this.#finish();
    }
    return at + length;
  }

  #readLine(bytes: Buffer, at: number): number {
    const stop = bytes.indexOf(10, at) + 1;
    this.#text += bytes.toString('latin1', at, stop || bytes.length);
    if (stop === 0) return bytes.length;
    const line = this.#text.trim();
    this.#text = '';
    if (this.#state === 'trailer') {
      if (line === '') this.#finish();
    } else if (line !== '') {
      this.#remaining = Number.parseInt(line, 16);
      if (this.#remaining > 0) this.#state = 'chunk';
      else this.#state = this.#remaining === 0 ? 'trailer' : 'stopped';
    }
    return stop;
  }

  #finish(): void {
    this.#state = 'head';
    this.#listener.onEnd(this.#message);
  }
}

function parseHead(head: string): Message {
  const lines = head.split('\n');
  const start = /^(\S*) ?(.*?)(?: (\S*))?\r?$/s.exec(lines.shift() ?? '')?.slice(1) ?? [];
  return { start, headers: lines.map(parseHeader), body: [], size: 0 };
}

export function parseHeader(line: string): Header {
  const colon = line.indexOf(':');
  return [line.slice(0, Math.max(colon, 0)), line.slice(colon + 1).trim()];
}
