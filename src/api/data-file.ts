import { createReadStream } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Toml from 'smol-toml';
import { type Json, parseJson, stringifyJson } from './json.ts';
import { parseYaml } from './openapi/parse-yaml.ts';
import { messageOf, UsageError } from './usage-error.ts';

export const MAX_FILE_BYTES = 64 * 1024 * 1024;

const READ_FAILURES = new Map([
  ['ENOENT', 'does not exist'],
  ['ENOTDIR', 'does not exist'],
  ['EISDIR', 'is a folder'],
  ['EACCES', 'cannot be read: permission denied'],
]);

/** Parses JSON or YAML, whichever it is. No message quotes the content, which may hold secrets. */
export function parseData(bytes: Uint8Array, name: string): Json {
  const text = textIn(bytes, name);
  try {
    return parseJson(text);
  } catch {
    // YAML includes JSON, and its parser says on which line the flaw is.
    return parseYaml(text, name);
  }
}

/** Reads a JSON, YAML or TOML file. `what` names its role in messages, such as "auth file". */
export async function readDataFile(path: string, what: string): Promise<Json> {
  const name = `The ${what} ${path}`;
  const bytes = await readFileBytes(path, name);
  return /\.toml$/i.test(path) ? parseToml(textIn(bytes, name), name) : parseData(bytes, name);
}

/** Counts as it reads, since a pipe has no size to ask for. */
export async function readFileBytes(path: string, name: string): Promise<Buffer> {
  let chunks: Buffer[];
  try {
    chunks = await createReadStream(path, { end: MAX_FILE_BYTES, highWaterMark: 1024 * 1024 }).toArray();
  } catch (error) {
    const failure = READ_FAILURES.get((error as NodeJS.ErrnoException).code ?? '');
    throw new UsageError(`${name} ${failure ?? `cannot be read: ${messageOf(error)}`}.`);
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length > MAX_FILE_BYTES) throw new UsageError(`${name} is larger than ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  return bytes;
}

function textIn(bytes: Uint8Array, name: string): string {
  const text = new TextDecoder().decode(bytes);
  if (!/\S/.test(text)) throw new UsageError(`${name} is empty.`);
  if (text.includes('\0')) throw new UsageError(`${name} is not UTF-8 text.`);
  return text;
}

function parseToml(text: string, name: string): Json {
  const toml = createRequire(import.meta.url)('smol-toml') as typeof Toml;
  try {
    // The trip through JSON turns dates into text.
    return parseJson(stringifyJson(toml.parse(text, { integersAsBigInt: 'asNeeded' })));
  } catch (error) {
    if (!(error instanceof toml.TomlError)) throw error;
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new UsageError(`${name} is not valid TOML: line ${error.line}: ${cause}.`);
  }
}
