import type { Operation } from '../api/operation.ts';
import { UsageError } from '../api/usage-error.ts';

/** An operation that is filtered out is never called, not even for set-up or clean-up. */
export interface OperationFilter {
  /** Each matches a path, as the schema writes it, and all paths under it. `*` stands for any part of a segment. */
  readonly includePaths?: readonly string[];
  readonly excludePaths?: readonly string[];
  readonly includeMethods?: readonly string[];
  readonly excludeMethods?: readonly string[];
  readonly includeTags?: readonly string[];
  readonly excludeTags?: readonly string[];
}

type Matcher = (pattern: string) => (operation: Operation) => boolean;

const byPath: Matcher = (pattern) => {
  const segments = pattern.split('/').filter(Boolean);
  const source = segments
    .map((segment) => `/${segment.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replaceAll('*', '[^/]*')}`)
    .join('');
  const expression = new RegExp(`^${source}(/|$)`, 'i');
  return ({ path }) => expression.test(path);
};
const byMethod: Matcher =
  (pattern) =>
  ({ method }) =>
    method === pattern.toUpperCase();
const byTag: Matcher =
  (pattern) =>
  ({ tags }) =>
    tags.some((tag) => tag.toLowerCase() === pattern.toLowerCase());

const HTTP_METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|QUERY)$/i;

export function selectOperations(operations: readonly Operation[], filter: OperationFilter): Set<Operation> {
  const kinds = [
    ['path', byPath, filter.includePaths, filter.excludePaths],
    ['method', byMethod, filter.includeMethods, filter.excludeMethods],
    ['tag', byTag, filter.includeTags, filter.excludeTags],
  ] as const;
  let selected = operations;
  for (const [kind, matcher, includes = [], excludes = []] of kinds) {
    // A misspelt exclusion would let the run loose on just what the user meant to protect.
    const idle = [...includes, ...excludes].find(
      (pattern) => !operations.some(matcher(pattern)) && !(kind === 'method' && HTTP_METHOD.test(pattern)),
    );
    if (idle !== undefined) {
      throw new UsageError(
        `No operation has the ${kind} ${idle}.${kind === 'path' ? ' Write paths as the schema does, without the base path.' : ''}`,
      );
    }
    const [wanted, unwanted] = [includes.map(matcher), excludes.map(matcher)];
    selected = selected.filter(
      (each) => (wanted.length === 0 || wanted.some((is) => is(each))) && !unwanted.some((is) => is(each)),
    );
  }
  if (selected.length === 0) throw new UsageError('The filters leave no operation to test.');
  return new Set(selected);
}
