import { UsageError } from '../api/usage-error.ts';
import { keepingPath, type ReplayOptions, replaySaved } from '../jobs/replay.ts';
import { readSavedRun } from '../jobs/saved-run.ts';
import { findingLine, findingText } from '../report/finding-text.ts';
import { counted, printable } from '../report/printable.ts';
import { interruption } from './interruption.ts';
import { progressView } from './progress.ts';

export async function replayCommand(options: ReplayOptions): Promise<number> {
  const saved = await readSavedRun(options.folder);
  const signal = interruption();
  const replayed = await replaySaved(saved, options, { signal, onEvent: (await progressView()).onEvent });
  const result = { ...saved.result, base: keepingPath(options.base ?? saved.result.base, saved.result.base) };
  for (const { finding, verdict, reason } of replayed) {
    console.log(
      `${verdict.toUpperCase()} ${finding.severity} ${findingLine(finding)}${reason ? ` (${printable(reason)})` : ''}`,
    );
    if (options.id !== undefined) console.log(findingText(finding, result, saved.api).slice(1).join('\n'));
  }
  const faults = replayed.filter(({ finding }) => finding.severity === 'fault');
  const count = (wanted: string): number => faults.filter(({ verdict }) => verdict === wanted).length;
  console.log(
    `Of ${counted(faults.length, 'fault')}: ${count('repeats')} still there, ${count('gone')} gone, ${count('inconclusive')} inconclusive.`,
  );
  if (count('repeats') > 0) return 1;
  if (count('inconclusive') > 0 || signal.aborted)
    throw new UsageError('Not every fault could be replayed, so they may still be there.');
  return 0;
}
