import { posix } from 'node:path';
import { isObject, type Json, type JsonObject, setProperty } from '../json.ts';
import { BUNDLE_KEY, FAILURE_KEY } from '../json-schema/references.ts';
import { childPointer } from '../pointer.ts';
import { UsageError } from '../usage-error.ts';
import { type Mention, mentionsIn } from './mentions.ts';

const MAX_FILES = 1000;
const MAX_TOTAL_BYTES = 128 * 1024 * 1024;

export interface Source {
  /** After redirects. */
  readonly url: URL;
  readonly json: Json;
  readonly bytes: number;
}

/** Loads a file that the one at `holder` refers to, or throws a UsageError. */
type Load = (url: URL, holder: URL) => Promise<Source>;

/** Where a file is in the bundle, or why it is not there. */
type Fate = { readonly home: string } | { readonly failure: string };

/**
 * Moves every file that the root refers to into it, whole, and points the references there. A reference whose file
 * cannot be loaded is marked with the cause, so that it costs only the operations that need it.
 */
export async function bundle(root: Source, load: Load): Promise<Json> {
  const files: JsonObject = {};
  const sources = [{ ...root, home: '#' }];
  const fates = new Map<string, Fate>([[fateKey(root.url, root.url), { home: '#' }]]);

  const include = async (url: URL, holder: URL): Promise<Fate> => {
    try {
      const source = await load(url, holder);
      const plainName = nameOf(url, root.url);
      const name = Object.hasOwn(files, plainName) ? `${sources.length}/${plainName}` : plainName;
      const home = childPointer(`#/${BUNDLE_KEY}`, name).replaceAll('%', '%25');
      setProperty(files, name, source.json);
      sources.push({ ...source, home });
      return { home };
    } catch (error) {
      if (error instanceof UsageError) return { failure: error.message };
      throw error;
    }
  };

  for (const source of sources) {
    for (const mention of mentionsIn(source.json)) {
      const [address = '', fragment = ''] = mention.reference.split(/#(.*)/s);
      if (mention.reference === '' || !URL.canParse(address, source.url.href)) continue;
      let fate: Fate = source;
      if (address !== '') {
        const url = new URL(address, source.url);
        fate = fates.get(fateKey(url, source.url)) ?? (await include(url, source.url));
        fates.set(fateKey(url, source.url), fate);
        refuseExcess(fates.size, sources);
      }
      if ('home' in fate) repoint(mention, fate.home, fragment);
      else if (mention.key === '$ref') mention.holder[FAILURE_KEY] = fate.failure;
    }
  }
  return sources.length > 1 && isObject(root.json) ? { ...root.json, [BUNDLE_KEY]: files } : root.json;
}

/** Whether a file may be loaded depends on the origin that asks for it, so no origin inherits another's answer. */
function fateKey(url: URL, holder: URL): string {
  return `${holder.origin} ${url.href}`;
}

function refuseExcess(count: number, sources: readonly Source[]): void {
  if (count > MAX_FILES) throw new UsageError(`The schema is made of more than ${MAX_FILES} files.`);
  if (sources.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_TOTAL_BYTES) {
    throw new UsageError(`The schema's files are larger than ${MAX_TOTAL_BYTES / 2 ** 20} MB in all.`);
  }
}

/** An anchor is found by its name, wherever it is. */
function repoint({ holder, key }: Mention, home: string, fragment: string): void {
  setProperty(holder, key, fragment === '' || fragment.startsWith('/') ? home + fragment : `#${fragment}`);
}

/** Relative to the root, so that the bundle is the same wherever the files are kept. */
function nameOf(url: URL, root: URL): string {
  if (url.origin !== root.origin) return url.host + url.pathname;
  return posix.relative(posix.dirname(root.pathname), url.pathname).replace(/%7B/g, '{').replace(/%7D/g, '}');
}
