import type { Json } from '../json.ts';
import { childPointer } from '../pointer.ts';
import type { Violation } from '../schema.ts';
import type { Check } from './node.ts';

const MAX_VIOLATIONS = 50;

/** Shared, so that a valid value allocates nothing. */
export const NONE: readonly Violation[] = [];

export function broken(keyword: string, where: string, message: string, value: Json | undefined): Violation[] {
  return [{ keyword, at: '', where, message, value }];
}

export function joined(found: readonly Violation[], more: readonly Violation[]): readonly Violation[] {
  if (more.length === 0 || found.length >= MAX_VIOLATIONS) return found;
  const isNew = (one: Violation): boolean =>
    !found.some((other) => one.keyword === other.keyword && one.at === other.at && one.message === other.message);
  return [...found, ...more.filter(isNew)].slice(0, MAX_VIOLATIONS);
}

/** Adds the violations of a member. */
export function joinedAt(
  found: readonly Violation[],
  key: string | number,
  more: readonly Violation[],
): readonly Violation[] {
  if (more.length === 0) return found;
  const parent = childPointer('', key);
  return joined(
    found,
    more.map((violation) => ({ ...violation, at: parent + violation.at })),
  );
}

/** Adds the violations of one of many like members, so that a flaw in every row of a list does not hide the others. */
export function joinedOnce(
  found: readonly Violation[],
  key: string | number,
  more: readonly Violation[],
): readonly Violation[] {
  if (more.length === 0) return found;
  const isNew = (one: Violation): boolean => !found.some((other) => isSameFlaw(one, other));
  return joinedAt(found, key, more.filter(isNew));
}

export function isSameFlaw(one: Violation, other: Violation): boolean {
  return one.keyword === other.keyword && one.where === other.where && (one.value === null) === (other.value === null);
}

/** Undefined when there is nothing to check. */
export function allChecks<T extends Json>(candidates: readonly (Check<T> | undefined)[]): Check<T> | undefined {
  const checks = candidates.filter((check) => check !== undefined);
  if (checks.length <= 1) return checks[0];
  return (value, validation) => {
    let found = NONE;
    for (const check of checks) found = joined(found, check(value, validation));
    return found;
  };
}

export function rule<T extends Json>(
  keyword: string,
  where: string,
  message: string,
  holds: (value: T) => boolean,
): Check<T> {
  return (value) => (holds(value) ? NONE : broken(keyword, where, message, value));
}
