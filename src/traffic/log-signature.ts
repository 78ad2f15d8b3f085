import type { WireRequest } from '../http/exchange.ts';
import { type LoggedError, LogSplitter } from './log-splitter.ts';
import { stableWords } from './stable-words.ts';

export interface LogError {
  readonly excerpt: string;
  readonly signature: string;
}

const MAX_LOG_LENGTH = 512 * 1024;
const MAX_EXCERPT_LINES = 30;
const MAX_EXCERPT_LINE_LENGTH = 500;
const THREAD_NAME = /\[[^[\]]{0,60}[-#]\d+\]/g;

/** The error in what a server logged during one request: the first stack trace, or else the first error line. */
export function logError(logText: string, request: WireRequest): LogError | undefined {
  const errors: LoggedError[] = [];
  const splitter = new LogSplitter((error) => errors.push(error));
  for (const line of logText.slice(0, MAX_LOG_LENGTH).split('\n')) splitter.addLine(line);
  splitter.endEntry();
  const error = errors.find(({ hasTrace }) => hasTrace) ?? errors[0];
  if (error === undefined) return undefined;
  const words = error.hasTrace ? [] : stableWords(error.message.replace(THREAD_NAME, ''), request);
  return { excerpt: excerptOf(error.text), signature: [error.site ?? [], words].flat().join(' ') };
}

/** Keeps both ends, since some languages print the exception first and others last. */
function excerptOf(text: string): string {
  const lines = text.split('\n').map((line) => line.slice(0, MAX_EXCERPT_LINE_LENGTH));
  if (lines.length > MAX_EXCERPT_LINES) lines.splice(20, lines.length - MAX_EXCERPT_LINES + 1, '…');
  return lines.join('\n');
}
