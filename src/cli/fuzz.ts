import { UsageError } from '../api/usage-error.ts';
import { runFuzz } from '../jobs/fuzz.ts';
import { DEFAULTS, type FuzzOptions } from '../jobs/settings.ts';
import { reportText } from '../report/report-text.ts';
import { interruption } from './interruption.ts';
import { progressView } from './progress.ts';

export async function fuzzCommand(options: FuzzOptions): Promise<number> {
  const view = await progressView();
  // The user's clock started with the process.
  const controls = { signal: interruption(), onEvent: view.onEvent, startedAt: 0 };
  const { result, api } = await runFuzz(options, controls).finally(() => view.close());
  console.log(`\n${reportText(result, api, { folder: options.outputFolder ?? DEFAULTS.outputFolder })}`);
  if (result.error !== undefined) throw new UsageError(result.error);
  return result.findings.some(({ severity }) => severity === 'fault') ? 1 : 0;
}
