import { accessSync, constants, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDataFile } from '../api/data-file.ts';
import { isObject, type Json, type JsonObject, stringifyJson } from '../api/json.ts';
import { readApi } from '../api/openapi/read-api.ts';
import type { Api } from '../api/operation.ts';
import { messageOf, UsageError } from '../api/usage-error.ts';
import type { Secrets } from '../http/secrets.ts';
import { reportText } from '../report/report-text.ts';
import type { Finding } from '../scenario/finding.ts';
import { boxIllFormed, mapInputs, unboxIllFormed, wellFormed } from './ill-formed-text.ts';
import type { RunResult } from '../scenario/run-result.ts';

const FORMAT_VERSION = 1;

export interface SavedRun {
  readonly result: RunResult;
  readonly api: Api;
}

/** Fails before the run rather than after it. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new UsageError(`Cannot write to the output folder ${folder}: ${messageOf(error)}`);
  }
}

/** Synchronous, so that a second Ctrl-C cannot come between the files. */
export function saveRun(folder: string, { result, api }: SavedRun, secrets: Secrets): void {
  const { findings, ...run } = result;
  const served = api.servedFrom === undefined ? undefined : new URL(api.servedFrom);
  const schema = {
    servedFrom: served && served.origin + served.pathname,
    document: maskSamples(api.document, secrets),
  };
  const files = {
    'findings.json': stringifyJson(
      { formatVersion: FORMAT_VERSION, findings: findings.map((each) => mapInputs(each, boxIllFormed)) },
      2,
    ),
    'run.json': stringifyJson({ formatVersion: FORMAT_VERSION, ...run, schema }),
    'report.txt': reportText(result, api, { folder, inFull: true }),
  };
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    try {
      writeFileSync(`${path}.new`, `${name.endsWith('.json') ? wellFormed(text) : text}\n`);
      renameSync(`${path}.new`, path);
    } catch (error) {
      throw new UsageError(`Cannot write ${path}: ${messageOf(error)}`);
    }
  }
}

export async function readSavedRun(folder: string): Promise<SavedRun> {
  const { findings } = await readVersioned(join(folder, 'findings.json'));
  const { schema, ...run } = await readVersioned(join(folder, 'run.json'));
  if (
    !Array.isArray(findings) ||
    !isObject(schema) ||
    schema.document === undefined ||
    !Array.isArray(run.operations)
  ) {
    throw new UsageError(`${folder} does not hold a run that apispar fuzz saved.`);
  }
  const api = readApi(schema.document, typeof schema.servedFrom === 'string' ? schema.servedFrom : undefined);
  const unboxed = (findings as unknown as Finding[]).map((each) => mapInputs(each, unboxIllFormed));
  return { result: { ...run, findings: unboxed } as unknown as RunResult, api };
}

async function readVersioned(path: string): Promise<JsonObject> {
  const data = await readDataFile(path, 'saved run');
  if (!isObject(data) || data.formatVersion !== FORMAT_VERSION) {
    throw new UsageError(`${path} is not in format version ${FORMAT_VERSION}; a newer apispar may have written it.`);
  }
  return data;
}

/** Only samples and prose can hold a secret, and masking anything else could change what the schema means. */
function maskSamples(node: Json, secrets: Secrets): Json {
  if (Array.isArray(node)) return node.map((item) => maskSamples(item, secrets));
  if (!isObject(node)) return node;
  const isSample = (key: string, value: Json): boolean =>
    /^(x-)?examples?$/.test(key) || (/^(default|description|summary)$/.test(key) && !isObject(value));
  return Object.fromEntries(
    Object.entries(node).map(([key, value]) => [
      key,
      isSample(key, value) ? secrets.maskAll(value) : maskSamples(value, secrets),
    ]),
  );
}
