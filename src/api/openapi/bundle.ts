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

/**
 * Moves every file that the root refers to into it, whole, and points the references there. A reference whose file
 * cannot be loaded is marked with the cause, so that it costs only the operations that need it.
 */
export async function bundle(root: Source, load: Load): Promise<Json> {
  const files: JsonObject = {};
  const homes = new Map([[root.url.href, '#']]);
  const failures = new Map<string, string>();
  const sources = [{ ...root, home: '#' }];
  let bytes = root.bytes;

  const include = async (url: URL, holder: URL): Promise<string> => {
    if (homes.size + failures.size > MAX_FILES)
      throw new UsageError(`The schema refers to more than ${MAX_FILES} files.`);
    const source = await load(url, holder).catch((error: unknown) => {
      if (error instanceof UsageError) return error;
      throw error;
    });
    if (source instanceof UsageError) {
      failures.set(url.href, source.message);
      return '';
    }
    bytes += source.bytes;
    if (bytes > MAX_TOTAL_BYTES)
      throw new UsageError(`The schema's files are larger than ${MAX_TOTAL_BYTES / 2 ** 20} MB in all.`);
    let name = nameOf(url, root.url);
    if (Object.hasOwn(files, name)) name = `${homes.size}/${name}`;
    setProperty(files, name, source.json);
    const home = childPointer(`#/${BUNDLE_KEY}`, name).replaceAll('%', '%25');
    homes.set(url.href, home);
    sources.push({ ...source, home });
    return home;
  };

  for (const source of sources) {
    for (const mention of mentionsIn(source.json)) {
      const [address = '', fragment = ''] = mention.reference.split(/#(.*)/s);
      if (address === '') {
        if (mention.reference !== '') repoint(mention, source.home, fragment);
        continue;
      }
      if (!URL.canParse(address, source.url.href)) continue;
      const url = new URL(address, source.url);
      // A download must not reach a local file, not even one that is bundled already.
      const known =
        source.url.protocol === 'file:' || url.origin === source.url.origin ? homes.get(url.href) : undefined;
      const home = known ?? (failures.has(url.href) ? '' : await include(url, source.url));
      if (home) repoint(mention, home, fragment);
      else if (mention.key === '$ref') mention.holder[FAILURE_KEY] = failures.get(url.href) ?? '';
    }
  }
  return sources.length > 1 && isObject(root.json) ? { ...root.json, [BUNDLE_KEY]: files } : root.json;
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
