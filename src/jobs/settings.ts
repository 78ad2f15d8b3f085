import { UsageError } from '../api/usage-error.ts';
import type { TlsOptions } from '../http/client.ts';
import type { Severity } from '../scenario/finding.ts';
import type { OperationFilter } from './operation-filter.ts';

/** How to reach the API. `ca`, `cert` and `key` are paths of PEM files. */
export interface ConnectionOptions extends TlsOptions {
  /** The API's address. A path in it replaces the schema's base path. */
  readonly base?: string;
  /** Each as `Name: value`. */
  readonly headers?: readonly string[];
  /** The path of a WFC auth file. */
  readonly auth?: string;
  /** Zero is no limit. The default is no limit on a private address, and 600 on a public one. */
  readonly ratePerMinute?: number;
  /** In milliseconds. */
  readonly requestTimeout?: number;
}

export interface FuzzOptions extends ConnectionOptions, OperationFilter {
  /** The path or URL of an OpenAPI document. */
  readonly schema: string;
  /** In milliseconds. The default is a minute, unless `maxRequests` is given. */
  readonly maxTime?: number;
  readonly maxRequests?: number;
  readonly seed?: number;
  /** Decides the fresh values. A run on an API that has seen this nonce collides with that earlier run. */
  readonly nonce?: number;
  /** The most requests at once. */
  readonly concurrency?: number;
  /** The API is a throwaway instance, so anything in it may be changed or deleted. */
  readonly disposable?: boolean;
  /** Paths of existing resources, such as `/projects/42`, whose children may be changed. */
  readonly fixtures?: readonly string[];
  /** The path of a file with values for named inputs. */
  readonly dictionary?: string;
  /** The path of the API's own log. */
  readonly serverLog?: string;
  /** By check id. */
  readonly severities?: Readonly<Record<string, Severity | 'off'>>;
  readonly outputFolder?: string;
}

export const DEFAULTS = {
  maxTime: 60_000,
  requestTimeout: 10_000,
  publicRatePerMinute: 600,
  outputFolder: 'generated_tests',
} as const;

const DAY = 86_400_000;

const RANGES = {
  maxTime: [1, 24 * DAY],
  maxRequests: [1, Number.MAX_SAFE_INTEGER],
  seed: [0, 2 ** 32 - 1],
  nonce: [0, 2 ** 32 - 1],
  concurrency: [1, 256],
  ratePerMinute: [0, 1e9],
  requestTimeout: [1, DAY],
} as const;

export function checkNumbers(options: Partial<Record<keyof typeof RANGES, number>>): void {
  for (const [name, [least, most]] of Object.entries(RANGES)) {
    const value = options[name as keyof typeof RANGES];
    if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) continue;
    const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (/Time/.test(name)) throw new UsageError(`--${flag} must be from 1ms to ${most / 3_600_000}h.`);
    throw new UsageError(`--${flag} must be a whole number from ${least} to ${most}, not ${value}.`);
  }
}
