import { setProperty } from '../api/json.ts';

export type Header = readonly [name: string, value: string];

export interface WireRequest {
  readonly method: string;
  /** The path and query as sent, base path included. */
  readonly target: string;
  readonly headers: readonly Header[];
  /** Text is sent as UTF-8. */
  readonly body?: string | Buffer;
}

export interface WireResponse {
  readonly status: number;
  /** By lower-case name. Repeated headers are joined by a comma, but `set-cookie` by a newline. */
  readonly headers: Readonly<Record<string, string>>;
  /** With any content coding undone. */
  readonly body: Buffer;
  /** The body is incomplete: it went past the size or time limit, or could not be decompressed. */
  readonly truncated: boolean;
}

export interface TransportFailure {
  /**
   * `died` is a drop or a timeout after which the server answered nothing else either. `cut-short` is a wait that
   * the end of the run broke off before the timeout.
   */
  readonly kind: 'unreachable' | 'dropped' | 'timeout' | 'malformed' | 'died' | 'cut-short';
  readonly message: string;
}

/** One request as it went on the wire, with either its response or its failure. */
export interface Exchange {
  readonly request: WireRequest;
  readonly response?: WireResponse;
  readonly failure?: TransportFailure;
  /** Milliseconds since 1970. */
  readonly startedAt: number;
  /** In milliseconds. */
  readonly duration: number;
}

/** Adds a header as it arrived to those of a `WireResponse`. */
export function addHeader(headers: Record<string, string>, sentName: string, value: string): void {
  const name = sentName.toLowerCase();
  const joint = name === 'set-cookie' ? '\n' : ', ';
  setProperty(headers, name, Object.hasOwn(headers, name) ? headers[name] + joint + value : value);
}
