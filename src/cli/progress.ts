import type { FuzzEvent, Progress } from '../jobs/events.ts';
import { findingLine } from '../report/finding-text.ts';
import { counted, printable } from '../report/printable.ts';

const SECONDS_BETWEEN_LINES = 10;

export interface ProgressView {
  readonly onEvent: (event: FuzzEvent) => void;
  close(): void;
}

/** Shows a run on the error stream: a live line on a terminal, and plain lines elsewhere. */
export async function progressView(): Promise<ProgressView> {
  const isLive = process.stderr.isTTY && process.env.TERM !== 'dumb';
  const live = isLive ? (await import('log-update')).createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  let nextLineAt = SECONDS_BETWEEN_LINES;
  const say = (line: string): void => {
    live?.clear();
    console.error(printable(line));
  };
  return {
    onEvent(event) {
      if (event.type === 'started')
        say(`Fuzzing ${event.title} at ${event.base}: ${counted(event.operations, 'operation')}, seed ${event.seed}.`);
      else if (event.type === 'notice') say(event.message);
      else if (event.type === 'finding') {
        if (event.finding.severity === 'fault') say(`Found ${findingLine(event.finding)}`);
      } else if (live) live(progressLine(event));
      else if (event.seconds >= nextLineAt) {
        nextLineAt += SECONDS_BETWEEN_LINES;
        say(progressLine(event));
      }
    },
    close: () => live?.clear(),
  };
}

function progressLine({ seconds, requests, reached, operations, faults, warnings }: Progress): string {
  return `${Math.floor(seconds)} s: ${counted(requests, 'request')}, ${reached} of ${operations} operations succeeded, ${counted(faults, 'fault')}, ${counted(warnings, 'warning')}`;
}
