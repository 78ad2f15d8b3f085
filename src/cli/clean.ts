import { UsageError } from '../api/usage-error.ts';
import { type CleanOptions, clean } from '../jobs/clean.ts';
import { counted, printable } from '../report/printable.ts';

export async function cleanCommand(options: CleanOptions): Promise<number> {
  const { deleted, alreadyGone, remaining } = await clean(options);
  for (const { url, status } of remaining) console.log(printable(`Not deleted: ${url} (${status || 'no answer'})`));
  console.log(
    `Deleted ${counted(deleted, 'resource')}${alreadyGone > 0 ? `; ${alreadyGone} more were not found` : ''}.`,
  );
  if (remaining.length > 0) throw new UsageError(`The API would not delete ${counted(remaining.length, 'resource')}.`);
  return 0;
}
