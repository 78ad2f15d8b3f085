import { UsageError } from '../../api/usage-error.ts';
import type { Exchange, Header, WireRequest, WireResponse } from '../exchange.ts';
import { overlaid } from './overlaid.ts';
import { secretsInHeader, secretsInPayload } from './secrets-in.ts';

export interface AuthContext {
  readonly base: URL;
  send(origin: string, request: WireRequest): Promise<Exchange>;
  onSecret(secret: string): void;
  /** Seeds the names of the users that are created. */
  readonly nonce: number;
}

/** A login, or the creation of a user. */
export interface EndpointCall {
  readonly endpoint?: string;
  readonly externalEndpointURL?: string;
  readonly verb: string;
  readonly contentType?: string;
  readonly headers: readonly Header[];
  readonly payload?: string;
}

export interface EndpointAnswer {
  readonly response: WireResponse;
  /** An error that names what was tried, where, and this cause. */
  readonly refusal: (cause: string) => UsageError;
}

export function secretsInCall({ endpoint, externalEndpointURL, headers, payload = '' }: EndpointCall): string[] {
  const query = /\?(.*)/.exec(externalEndpointURL ?? endpoint ?? '')?.[1] ?? '';
  return [...headers.flatMap(secretsInHeader), ...secretsInPayload(payload), ...secretsInPayload(query)];
}

/** `attempt` reads after "Cannot". `apiHeaders` go only to the API's own origin. */
export async function callEndpoint(
  attempt: string,
  call: EndpointCall,
  apiHeaders: readonly Header[],
  context: AuthContext,
): Promise<EndpointAnswer> {
  const { origin, pathname } = context.base;
  const send = async (url: URL): Promise<EndpointAnswer> => {
    const refusal = (cause: string): UsageError =>
      new UsageError(`Cannot ${attempt} at ${url.origin}${url.pathname}: ${cause}.`);
    const accept: Header[] = [['Accept', 'application/json, */*;q=0.8']];
    const type: Header[] = call.contentType === undefined ? [] : [['Content-Type', call.contentType]];
    const headers = [accept, url.origin === origin ? apiHeaders : [], type, call.headers].reduce(overlaid);
    const request = { method: call.verb, target: url.pathname + url.search, headers, body: call.payload };
    const { response, failure } = await context.send(url.origin, request);
    if (response === undefined) throw refusal(failure?.message ?? 'there was no answer');
    return { response, refusal };
  };

  // Joined as text: resolving would let an endpoint that starts with two slashes name another host.
  const answer = await send(new URL(call.externalEndpointURL ?? origin + call.endpoint));
  const basePath = pathname.replace(/\/$/, '');
  if (answer.response.status !== 404 || call.endpoint === undefined || basePath === '') return answer;
  const underBase = await send(new URL(origin + basePath + call.endpoint));
  return underBase.response.status === 404 ? answer : underBase;
}
