import { loadApi } from '../api/load-api.ts';
import type { Api } from '../api/operation.ts';
import { messageOf } from '../api/usage-error.ts';
import { parseBase } from '../http/base-url.ts';
import { downloader } from '../http/download.ts';
import type { Header } from '../http/exchange.ts';
import { connect, type Terms } from './connect.ts';
import type { ConnectionOptions } from './settings.ts';

const DOWNLOAD_TIMEOUT = 30_000;

/** Reads the schema. Credentials go with the download only where its host is the API's, or asks for them as one. */
export async function load(schema: string, options: ConnectionOptions, terms: Terms = {}): Promise<Api> {
  const base = options.base === undefined ? undefined : parseBase(options.base);
  const url = /^https?:/i.test(schema) ? URL.parse(schema) : null;
  const read = (headers: readonly Header[]): Promise<Api> => {
    const timeout = Math.min(DOWNLOAD_TIMEOUT, (terms.budget?.deadlineFor(true) ?? Infinity) - performance.now());
    return loadApi(
      schema,
      downloader({ tls: options, timeout, headersFor: ({ origin }) => (origin === url?.origin ? headers : []) }),
    );
  };
  const readSignedIn = async (address: URL): Promise<Api> => {
    const { gateway, users } = await connect(address, options, terms);
    await gateway.close();
    return read(users[0]?.sign({ method: 'GET', target: '/', headers: [] }).headers ?? []);
  };

  if (url === null || (options.auth === undefined && !options.headers?.length)) return read([]);
  if (base) return base.origin === url.origin ? readSignedIn(base) : read([]);
  return read([]).catch((error: unknown) => {
    if (!/answered 40[13]/.test(messageOf(error))) throw error;
    return readSignedIn(new URL(url.origin));
  });
}
