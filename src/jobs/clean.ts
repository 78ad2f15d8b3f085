import { existsSync } from 'node:fs';
import { UsageError } from '../api/usage-error.ts';
import { parseBase } from '../http/base-url.ts';
import type { Gateway } from '../http/gateway.ts';
import { type Created, Journal } from '../scenario/journal.ts';
import { connect } from './connect.ts';
import { checkNumbers, type ConnectionOptions } from './settings.ts';

export interface CleanOptions extends ConnectionOptions {
  /** The output folder of a run. */
  readonly folder: string;
}

export interface Cleaned {
  readonly deleted: number;
  /** What the API would not delete. It stays noted in the folder. */
  readonly remaining: readonly { readonly url: string; readonly answer: string }[];
}

/** Deletes what runs with this output folder created and did not get to delete. */
export async function clean(options: CleanOptions): Promise<Cleaned> {
  checkNumbers(options);
  if (!existsSync(options.folder)) throw new UsageError(`There is no folder ${options.folder}.`);
  const journal = new Journal(options.folder);
  const outstanding = journal.outstanding().reverse();
  const origins = [...new Set(outstanding.map(({ url }) => new URL(url).origin))];
  if (origins[0] === undefined) return { deleted: 0, remaining: [] };
  // The same id on another server is somebody else's resource, and credentials are for one API.
  const base = options.base === undefined ? new URL(origins[0]) : parseBase(options.base);
  if (options.base === undefined ? origins.length > 1 : !origins.includes(base.origin)) {
    throw new UsageError(
      `The runs in ${options.folder} left resources at ${origins.join(' and ')}. Name one of these with --base.`,
    );
  }
  const mine = outstanding.filter(({ url }) => new URL(url).origin === base.origin);
  const { gateway } = await connect(base, options, { concurrency: 1 });
  try {
    const refused = await deleteEach(mine, gateway, journal);
    // One resource may have stood in the way of another.
    const remaining = refused.length < mine.length ? await deleteEach(refused, gateway, journal) : refused;
    return {
      deleted: mine.length - remaining.length,
      remaining: remaining.map(({ url, answer }) => ({ url, answer })),
    };
  } finally {
    journal.close();
    await gateway.close();
  }
}

async function deleteEach(
  entries: readonly Created[],
  gateway: Gateway,
  journal: Journal,
): Promise<(Created & { answer: string })[]> {
  const refused = [];
  for (const entry of entries) {
    const { url, user, isSignedIn } = entry;
    // To a stranger, many APIs answer 404 for what is still there.
    if (isSignedIn && !gateway.userNamed(user).hasCredentials) {
      throw new UsageError('The run used credentials, which are never saved. Give them again with --header or --auth.');
    }
    const request = { method: 'DELETE', target: url.slice(new URL(url).origin.length), headers: [] };
    const { response, failure } = await gateway.send(request, { operation: REMOVAL, user, alone: true, tidying: true });
    const status = response?.status ?? 0;
    if ((status >= 200 && status < 300) || status === 404 || status === 410) journal.deleted(url);
    else refused.push({ ...entry, answer: failure?.message ?? String(status) });
  }
  return refused;
}

const REMOVAL = { id: 'DELETE', method: 'DELETE', secured: true };
