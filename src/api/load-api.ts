import { fileURLToPath, pathToFileURL } from 'node:url';
import { MAX_FILE_BYTES, parseData, readFileBytes } from './data-file.ts';
import { bundle, type Source } from './openapi/bundle.ts';
import { readApi } from './openapi/read-api.ts';
import { versionOf } from './openapi/version.ts';
import type { Api } from './operation.ts';
import { UsageError } from './usage-error.ts';

/** Fetches a URL, and says where its redirects ended. Throws a UsageError when it cannot. */
export type Download = (url: URL, maxBytes: number) => Promise<{ url: URL; body: Buffer }>;

/** Reads the OpenAPI schema at a path or a file, http or https URL, with the files that it refers to. */
export async function loadApi(location: string, download: Download): Promise<Api> {
  const url = urlOf(location);
  const root = await loadSource(url, `The schema ${url.protocol === 'file:' ? location : shown(url)}`, download);
  // No reference is followed for a document that is not OpenAPI.
  versionOf(root.json);
  const document = await bundle(root, (target, holder) => loadReferred(target, holder, download));
  const api = readApi(document, root.url.protocol === 'file:' ? undefined : root.url.href);
  if (api.operations.length > 0) return api;
  const skipped = api.problems.find((problem) => problem.skipped);
  if (!skipped) throw new UsageError('The schema has no operations under "paths".');
  throw new UsageError(
    `The schema has no usable operations. The first problem is at ${skipped.where}: ${skipped.message}`,
  );
}

function urlOf(location: string): URL {
  if (!/^(\w+:\/\/|file:)/i.test(location)) return pathToFileURL(location);
  const url = URL.canParse(location) ? new URL(location) : undefined;
  if (url && isLoadable(url)) return url;
  throw new UsageError("The schema's location is neither a path nor a valid http, https or file URL.");
}

function isLoadable({ protocol, host, pathname }: URL): boolean {
  return protocol === 'file:' ? host === '' && !/%2f/i.test(pathname) : /^https?:$/.test(protocol);
}

/** What was downloaded may refer only to its own origin, so it can reach neither local files nor other hosts. */
async function loadReferred(url: URL, holder: URL, download: Download): Promise<Source> {
  const refuseOthers = (target: URL): void => {
    if (holder.protocol === 'file:' || target.origin === holder.origin) return;
    throw new UsageError(`A downloaded schema may refer only to ${holder.origin}, which served it.`);
  };
  if (!isLoadable(url)) throw new UsageError('It is not an http, https or file URL.');
  refuseOthers(url);
  const source = await loadSource(url, url.protocol === 'file:' ? 'The file' : shown(url), download);
  refuseOthers(source.url);
  return source;
}

async function loadSource(url: URL, name: string, download: Download): Promise<Source> {
  const { url: found, body } =
    url.protocol === 'file:'
      ? { url, body: await readFileBytes(fileURLToPath(url), name) }
      : await download(url, MAX_FILE_BYTES);
  if (/^\s*<(!doctype html|!--|html|head|body)/i.test(body.toString('utf8', 0, 1024))) {
    throw new UsageError(
      `${name} is an HTML page. If it is Swagger UI, give the JSON or YAML that it shows, often /openapi.json or /v3/api-docs.`,
    );
  }
  return { url: found, json: parseData(body, name), bytes: body.length };
}

/** Without the user, password and query, which may be secrets. */
function shown({ origin, pathname }: URL): string {
  return origin + pathname;
}
