import { lookup } from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import type { Api, Operation } from '../api/operation.ts';
import { messageOf, UsageError } from '../api/usage-error.ts';

export interface Base {
  readonly origin: string;
  /** The `--base` that gives this same base again. */
  readonly address: string;
  /** What precedes an operation's path; no trailing slash. */
  pathOf(operation: Operation): string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** The API's address: `given`, or else what the schema says, where that is safe to trust. */
export function resolveBase(api: Api, given: string | undefined): Base {
  const url = given === undefined ? trustedServer(api) : parseBase(given);
  const { origin } = url;
  // `http://host` keeps the schema's base path, while `http://host/` replaces it with none.
  if (given !== undefined && /^\w+:\/\/[^/]+\//.test(given)) {
    const path = pathIn(url.href, api);
    return { origin, address: origin + (path || '/'), pathOf: () => path };
  }
  const shared = given === undefined ? pathIn(url.href, api) : schemaBasePath(api);
  const address = shared === '' || api.operations.some(({ server }) => server) ? origin : origin + shared;
  return { origin, address, pathOf: (operation) => (operation.server ? pathIn(operation.server, api) : shared) };
}

function schemaBasePath(api: Api): string {
  return pathIn(api.servers[0] ?? '/', api);
}

function pathIn(server: string, api: Api): string {
  return (URL.parse(server, api.servedFrom ?? 'http://localhost')?.pathname ?? '').replace(/\/+$/, '');
}

export function parseBase(given: string): URL {
  const url = URL.parse(given);
  if (url === null || !/^https?:$/.test(url.protocol)) {
    throw new UsageError('--base must be an http or https URL, such as http://localhost:8080.');
  }
  if (url.username || url.password || url.search) {
    throw new UsageError('--base cannot hold credentials or a query. Give credentials with --header or --auth.');
  }
  return url;
}

function trustedServer(api: Api): URL {
  const servedFrom = api.servedFrom === undefined ? undefined : new URL(api.servedFrom);
  const servers = (api.servers.length > 0 ? api.servers : ['/'])
    .map((server) => URL.parse(server, servedFrom?.href ?? (server.startsWith('//') ? 'http://localhost' : undefined)))
    .filter((url): url is URL => url !== null && /^https?:$/.test(url.protocol));
  for (const server of servers) {
    if (LOOPBACK.test(server.hostname)) {
      // A schema from another machine means that machine by `localhost`.
      return servedFrom && !LOOPBACK.test(servedFrom.hostname) ? new URL(servedFrom.origin + server.pathname) : server;
    }
    if (server.hostname !== servedFrom?.hostname) continue;
    // Behind a TLS proxy, a schema often says http, which would send credentials in the clear.
    return servedFrom.protocol === 'https:' && server.protocol === 'http:'
      ? new URL(servedFrom.origin + server.pathname)
      : server;
  }
  if (servers[0] === undefined) {
    throw new UsageError(
      'The schema does not say where the API runs. Give its address, as in --base http://localhost:8080.',
    );
  }
  const address = `${servers[0].origin}${pathIn(servers[0].href, api)}`;
  throw new UsageError(
    `The schema points at ${servers[0].host}, which is neither this machine nor the host that served it. ` +
      `To test that host, confirm it with --base ${address}.`,
  );
}

const PRIVATE = new BlockList();
for (const range of [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::/127',
  'fc00::/7',
  'fe80::/10',
]) {
  const [network, bits] = range.split('/') as [string, string];
  PRIVATE.addSubnet(network, Number(bits), familyOf(network));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}

export async function isPublicHost(origin: string): Promise<boolean> {
  const host = new URL(origin).hostname.replace(/^\[|\]$/g, '');
  try {
    const found = await lookup(host, { all: true });
    return found.some(({ address }) => !PRIVATE.check(address, familyOf(address)));
  } catch (error) {
    throw new UsageError(`Cannot reach the API at ${origin}: its name does not resolve (${messageOf(error)}).`);
  }
}
