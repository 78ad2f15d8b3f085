import { UsageError } from '../api/usage-error.ts';
import { type CleanOptions, clean } from '../jobs/clean.ts';
import { counted, printable } from '../report/printable.ts';

export async function cleanCommand(options: CleanOptions): Promise<number> {
  const { deleted, remaining } = await clean(options);
  for (const { url, answer } of remaining) console.log(printable(`Not deleted: ${url} (${answer})`));
  console.log(
    deleted + remaining.length === 0 ? 'Nothing is left to delete.' : `Deleted ${counted(deleted, 'resource')}.`,
  );
  if (remaining.length > 0) throw new UsageError(`The API would not delete ${counted(remaining.length, 'resource')}.`);
  return 0;
}
