import { stripVTControlCharacters } from 'node:util';
import { jsonErrorText } from './error-text.ts';
import { describeTrace, findStackTrace } from './stack-trace.ts';

export interface LoggedError {
  /** The entry's lines, without colours. */
  readonly text: string;
  /** The first line, from after its level. */
  readonly message: string;
  readonly hasTrace: boolean;
  /** The root exception and top application frame, or else the source position that the line gives. */
  readonly site?: string;
}

/** The level and the time stand near the start; a word further on is part of the message. */
const PREFIX_LENGTH = 160;
const MAX_ACCESS_LENGTH = 8192;
const MAX_ENTRY_LINES = 2000;
const ENTRY_START =
  /^(?:\[?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|\d\d-\w{3}-\d{4})|\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|SEVERE|CRITICAL)\b|(?:info|warn|fail|crit|error): |[DIWEF], \[|(?:time|level)=|\{")/;
const LEVEL =
  /\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|(ERROR|FATAL|SEVERE|CRITICAL|PANIC))\b|\[(?:[TDIW]|([EFC]|error|crit))\]|^(error|fail|crit):|\b(?:level|severity)"?[=:] ?"?(?:(error|fatal|panic|[56]0)|\w+)|(Fatal error)/;
const ACCESS_LINE =
  /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE) +"?\/\S*(?: HTTP\/[\d.]+)?"?(?: for \S+| +\?)? +[1-5]\d\d\b|^\[GIN\]/;
/** Some servers log the access line of a 5xx as an error, and some add the error itself to it. */
const MENTIONS_ERROR = / [1-5]\d\d\b(?! Internal Server Error).*(?:[a-z]Error|Exception|\berr(?:or)?[=:])/;
const SOURCE_POSITION = /[\w./-]+\.(?:go|py|rb|php|[cm]?[jt]s|java|kt|cs|rs|exs?):\d+/;

/** Gathers a log's lines into entries, and reports those that hold a stack trace or have an error's level. */
export class LogSplitter {
  readonly #onError: (error: LoggedError) => void;
  readonly #lines: string[] = [];

  constructor(onError: (error: LoggedError) => void) {
    this.#onError = onError;
  }

  addLine(coloured: string): void {
    const line = stripVTControlCharacters(coloured).trimEnd();
    const isAccess = ACCESS_LINE.test(line.slice(0, MAX_ACCESS_LENGTH)) && !MENTIONS_ERROR.test(line);
    if (isAccess || ENTRY_START.test(line)) this.endEntry();
    if (!isAccess && line !== '' && this.#lines.length < MAX_ENTRY_LINES) this.#lines.push(line);
  }

  endEntry(): void {
    const error = errorOf(this.#lines.splice(0));
    if (error !== undefined) this.#onError(error);
  }
}

function errorOf(lines: readonly string[]): LoggedError | undefined {
  const [first] = lines;
  if (first === undefined) return undefined;
  const text = lines.join('\n');
  const json = jsonErrorText(first);
  const trace = findStackTrace(json === undefined ? text : `${json.message}\n${json.trace}`);
  if (trace === undefined && !isErrorLevel(first)) return undefined;
  const level = LEVEL.exec(first);
  return {
    text,
    message: json?.message ?? first.slice(level === null ? 0 : level.index + level[0].length),
    hasTrace: trace !== undefined,
    site: trace === undefined ? SOURCE_POSITION.exec(first.slice(0, PREFIX_LENGTH))?.[0] : describeTrace(trace, 1),
  };
}

function isErrorLevel(line: string): boolean {
  const level = LEVEL.exec(line.startsWith('{') ? line : line.slice(0, PREFIX_LENGTH));
  return level?.slice(1).some(Boolean) ?? false;
}
