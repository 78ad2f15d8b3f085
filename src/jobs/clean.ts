import { existsSync } from 'node:fs';
import { UsageError } from '../api/usage-error.ts';
import { parseBase } from '../http/base-url.ts';
import type { Gateway } from '../http/gateway.ts';
import { type Created, Journal } from '../scenario/journal.ts';
import { connect, credentialsNeeded } from './connect.ts';
import { checkNumbers, type ConnectionOptions } from './settings.ts';

export interface CleanOptions extends ConnectionOptions {
  /** The output folder of a run. */
  readonly folder: string;
}

export interface Cleaned {
  readonly deleted: number;
  readonly alreadyGone: number;
  /** What the API would not delete. It stays noted in the folder. */
  readonly remaining: readonly { readonly url: string; readonly status: number }[];
}

/** Deletes what runs with this output folder created and did not get to delete. */
export async function clean(options: CleanOptions): Promise<Cleaned> {
  checkNumbers(options);
  if (!existsSync(options.folder)) throw new UsageError(`There is no folder ${options.folder}.`);
  const journal = new Journal(options.folder);
  const outstanding = journal.outstanding().reverse();
  const origins = [...new Set(outstanding.map(({ url }) => new URL(url).origin))];
  if (origins[0] === undefined) return { deleted: 0, alreadyGone: 0, remaining: [] };
  // The same id on another server is somebody else's resource, and credentials are for one API.
  const base = options.base === undefined ? new URL(origins[0]) : parseBase(options.base);
  if (options.base === undefined ? origins.length > 1 : !origins.includes(base.origin)) {
    throw new UsageError(
      `The runs in ${options.folder} left resources at ${origins.join(' and ')}. Name one of these with --base.`,
    );
  }
  const mine = outstanding.filter(({ url }) => new URL(url).origin === base.origin);
  const answers = new Map<Created, number>();
  try {
    for (const nonce of new Set(mine.map((entry) => entry.nonce))) {
      const { gateway } = await connect(base, options, { nonce, concurrency: 1 });
      const entries = mine.filter((entry) => entry.nonce === nonce);
      try {
        // One resource may stand in the way of another, so what is refused gets a second try.
        for (const entry of [...entries, ...entries]) {
          if (isGone(answers.get(entry))) continue;
          answers.set(entry, await remove(entry, gateway));
          if (isGone(answers.get(entry))) journal.deleted(entry);
        }
      } finally {
        await gateway.close();
      }
    }
  } finally {
    journal.close();
  }
  const remaining = [...answers].filter(([, status]) => !isGone(status)).map(([{ url }, status]) => ({ url, status }));
  const alreadyGone = [...answers.values()].filter((status) => status === 404 || status === 410).length;
  return { deleted: answers.size - remaining.length - alreadyGone, alreadyGone, remaining };
}

function isGone(status = 0): boolean {
  return (status >= 200 && status < 300) || status === 404 || status === 410;
}

async function remove(
  { method, url, headers = [], body, user, isSignedIn }: Created,
  gateway: Gateway,
): Promise<number> {
  // To a stranger, many APIs answer 404 for what is still there.
  if (isSignedIn && !gateway.userNamed(user).hasCredentials) throw credentialsNeeded();
  const request = { method, target: url.slice(new URL(url).origin.length), headers, body };
  const operation = { id: 'the clean-up', method, secured: true };
  return (await gateway.send(request, { operation, user, alone: true, tidying: true })).response?.status ?? 0;
}
