import type { Download } from '../api/load-api.ts';
import { UsageError } from '../api/usage-error.ts';
import { Client, type TlsOptions } from './client.ts';
import type { Header, WireResponse } from './exchange.ts';

export interface DownloadOptions {
  readonly tls?: TlsOptions;
  readonly timeout: number;
  readonly headersFor: (url: URL) => readonly Header[];
}

const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** Fetches documents. Redirects are followed within an origin, and from http to https on one host. */
export function downloader(options: DownloadOptions): Download {
  return async (start, maxBytes) => {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { status, headers, body, truncated } = await get(url, maxBytes, options);
      if (REDIRECTS.has(status) && headers.location !== undefined) {
        url = redirectTarget(url, headers.location);
        continue;
      }
      if (status >= 300) throw refusal(url, `the server answered ${status}`);
      if (!truncated) return { url, body };
      throw refusal(url, body.length === maxBytes ? `it is larger than ${maxBytes} bytes` : 'it did not arrive whole');
    }
    throw refusal(start, `it redirects more than ${MAX_REDIRECTS} times`);
  };
}

async function get(url: URL, maxBytes: number, { tls, timeout, headersFor }: DownloadOptions): Promise<WireResponse> {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') throw refusal(url, 'it is not an http or https address');
  const client = new Client(url.origin, { tls, timeout, maxBytes });
  const given = headersFor(url);
  const defaults: Header[] = [
    ['Accept', 'application/json, application/yaml;q=0.9, */*;q=0.8'],
    ['User-Agent', 'apispar'],
  ];
  const missing = defaults.filter(([name]) => !given.some(([other]) => other.toLowerCase() === name.toLowerCase()));
  const target = url.pathname + url.search;
  const { response, failure } = await client.send({ method: 'GET', target, headers: [...missing, ...given] });
  await client.close();
  if (response === undefined) throw refusal(url, failure?.message);
  return response;
}

function redirectTarget(from: URL, location: string): URL {
  if (!URL.canParse(location, from.href)) throw refusal(from, 'it redirects to something that is not an address');
  const to = new URL(location, from);
  const upgrades = from.protocol === 'http:' && to.protocol === 'https:' && to.hostname === from.hostname;
  if (to.origin === from.origin || upgrades) return to;
  throw refusal(from, `it redirects to another origin, ${shown(to)}; give that address if you trust it`);
}

function refusal(url: URL, cause: string | undefined): UsageError {
  return new UsageError(`Cannot download ${shown(url)}: ${cause}.`);
}

/** Without the user, password and query, which may hold secrets. */
function shown(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname}`;
}
