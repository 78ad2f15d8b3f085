import { join } from 'node:path';
import type { Exchange } from '../src/http/exchange.ts';
import { readStore } from '../src/traffic/store.ts';
import { RECORDING, type RecordedRun } from './record-run.ts';

/** The recorded exchanges that started within the run's time. */
export function* countedExchanges(folder: string, run: RecordedRun): Generator<Exchange> {
  for (const exchange of readStore(join(folder, RECORDING))) {
    if (exchange.startedAt <= run.startedAt + run.seconds * 1000) yield exchange;
  }
}
