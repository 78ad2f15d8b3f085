import { unescape } from 'node:querystring';
import type { Operation } from '../api/operation.ts';

interface Branch {
  readonly literals: Map<string, Branch>;
  /** By the segment with its placeholders' names left out, as in `{}` or `{}.json`; the most literal comes first. */
  readonly templates: { readonly shape: string; readonly parts: readonly string[]; readonly branch: Branch }[];
  readonly operations: Map<string, Operation>;
}

/** Finds the operation that a request is for. Literal segments win over placeholders, from left to right. */
export function operationMatcher(
  operations: readonly Operation[],
  basePath: string,
): (method: string, target: string) => Operation | undefined {
  const root = newBranch();
  for (const operation of operations) {
    const leaf = segmentsOf(basePath.replace(/\/$/, '') + operation.path).reduce(grow, root);
    if (!leaf.operations.has(operation.method)) leaf.operations.set(operation.method, operation);
  }
  return (method, target) => find(root, segmentsOf(target), 0, method);
}

function newBranch(): Branch {
  return { literals: new Map(), templates: [], operations: new Map() };
}

function segmentsOf(target: string): string[] {
  const end = target.search(/[?#]/);
  const segments = (end < 0 ? target : target.slice(0, end)).split('/');
  return segments.map((segment) => (segment.includes('%') ? unescape(segment) : segment));
}

function grow(parent: Branch, segment: string): Branch {
  const parts = segment.split(/\{[^{}]*\}/);
  const shape = parts.join('{}');
  const known =
    parts.length === 1 ? parent.literals.get(shape) : parent.templates.find((each) => each.shape === shape)?.branch;
  if (known !== undefined) return known;
  const branch = newBranch();
  if (parts.length === 1) {
    parent.literals.set(shape, branch);
  } else {
    parent.templates.push({ shape, parts, branch });
    parent.templates.sort((one, other) => other.parts.join('').length - one.parts.join('').length);
  }
  return branch;
}

function find(parent: Branch, segments: readonly string[], at: number, method: string): Operation | undefined {
  const segment = segments[at];
  if (segment === undefined) return parent.operations.get(method);
  const literal = parent.literals.get(segment);
  let found = literal && find(literal, segments, at + 1, method);
  for (const { parts, branch } of parent.templates) {
    found ??= fits(segment, parts) ? find(branch, segments, at + 1, method) : undefined;
  }
  return found;
}

/** Whether the segment is the literal parts in order, with at least one character between each two. */
function fits(segment: string, parts: readonly string[]): boolean {
  const first = parts[0] ?? '';
  const last = parts.at(-1) ?? '';
  let end = first.length;
  for (const part of parts.slice(1, -1)) {
    const start = segment.indexOf(part, end + 1);
    if (start < 0) return false;
    end = start + part.length;
  }
  return segment.startsWith(first) && segment.endsWith(last) && end < segment.length - last.length;
}
