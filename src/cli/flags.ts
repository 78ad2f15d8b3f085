import { InvalidArgumentError, Option } from 'commander';
import type { FuzzOptions } from '../jobs/settings.ts';

const MILLISECONDS = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

function duration(text: string): number {
  const spelt = text.toLowerCase().replaceAll(' ', '');
  if (!/^(\d+(\.\d+)?(ms|h|m|s))+$/.test(spelt))
    throw new InvalidArgumentError('Give a time with its unit, such as 30s, 5m or 1h10m.');
  const parts = [...spelt.matchAll(/([\d.]+)(ms|h|m|s)/g)];
  return Math.round(
    parts.reduce((sum, [, count, unit]) => sum + Number(count) * MILLISECONDS[unit as keyof typeof MILLISECONDS], 0),
  );
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function severity(text: string, earlier: object = {}): object {
  const [, check, level] = /^([\w-]+)=(fault|warning|off)$/.exec(text.toLowerCase()) ?? [];
  if (check === undefined) throw new InvalidArgumentError('Give CHECK=fault, CHECK=warning or CHECK=off.');
  return { ...earlier, [check]: level };
}

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];
const listed = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
];

function flag<T>(spelling: string, description: string, parse?: (text: string, earlier: T) => T): Option {
  const option = new Option(spelling, description);
  return parse ? option.argParser(parse) : option;
}

export const DISPOSABLE = flag(
  '--disposable',
  'the API is a throwaway instance: anything in it may be changed or deleted',
);
export const OUTPUT_FOLDER = flag('--output-folder <folder>', 'where the results go (default: generated_tests)');

export const CONNECTION_FLAGS: readonly Option[] = [
  flag('--base <url>', "the API's address; a path in it replaces the schema's base path"),
  flag('--header <header>', "a header for every request, as 'Name: value'; repeatable", repeated),
  flag('--auth <file>', 'a WFC auth file'),
  flag(
    '--rate-per-minute <n>',
    'the most requests a minute; 0 is no limit (default: 600 for a public host)',
    wholeNumber,
  ),
  flag('--request-timeout <time>', 'how long an answer may take (default: 10s)', duration),
  flag('--ca <file>', 'a certificate authority to trust, as PEM'),
  flag('--cert <file>', 'a client certificate, as PEM'),
  flag('--key <file>', "the client certificate's key, as PEM"),
  flag('--insecure', "do not verify the server's certificate"),
];

export const FUZZ_FLAGS: readonly Option[] = [
  flag('--max-time <time>', 'the length of the whole run (default: 60s, unless --max-requests is given)', duration),
  flag('--max-requests <n>', 'the most requests of the whole run', wholeNumber),
  ...CONNECTION_FLAGS,
  DISPOSABLE,
  flag(
    '--fixture <path>',
    'an existing resource, such as /projects/42, whose children may be changed; repeatable',
    repeated,
  ),
  flag('--dictionary <file>', 'values for named inputs, as JSON or YAML'),
  flag('--server-log <file>', "the API's log: attaches its errors to findings, and groups by them"),
  flag('--severity <check=level>', 'make a check a fault, a warning or off; repeatable', severity),
  ...['path', 'method', 'tag'].flatMap((kind) => [
    flag(
      `--include-${kind} <${kind}s>`,
      `call only operations ${kind === 'path' ? 'at or under' : 'with'} these ${kind}s`,
      listed,
    ),
    flag(
      `--exclude-${kind} <${kind}s>`,
      `never call operations ${kind === 'path' ? 'at or under' : 'with'} these ${kind}s`,
      listed,
    ),
  ]),
  flag('--concurrency <n>', 'the most requests at once (default: adapts, up to 64)', wholeNumber),
  flag('--seed <n>', 'decides the search (default: random)', wholeNumber),
  flag('--nonce <n>', 'decides the fresh unique values (default: random)', wholeNumber),
  OUTPUT_FOLDER,
];

/** A repeatable flag is singular, and its setting plural. */
export function settingsFrom(flags: object): Omit<FuzzOptions, 'schema'> {
  const nameOf = (name: string, value: unknown): string =>
    name === 'severity' ? 'severities' : Array.isArray(value) ? `${name}s` : name;
  return Object.fromEntries(Object.entries(flags).map(([name, value]) => [nameOf(name, value), value]));
}
