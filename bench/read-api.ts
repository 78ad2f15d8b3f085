import { loadApi } from '../src/api/load-api.ts';
import type { Api } from '../src/api/operation.ts';
import { UsageError } from '../src/api/usage-error.ts';

export function readApi(file: string): Promise<Api> {
  return loadApi(file, (url) => {
    throw new UsageError(`The benchmarks read schemas from files only, not from ${url.origin}.`);
  });
}
