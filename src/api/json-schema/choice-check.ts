import { isObject, type Json } from '../json.ts';
import type { Violation } from '../schema.ts';
import { branchTags, type Tags } from './discriminator.ts';
import type { Check, Graph, Makeup } from './node.ts';
import type { Choice } from './read-children.ts';
import { withBranch } from './variants.ts';
import { broken, isSameFlaw, NONE } from './violations.ts';

type Failure = readonly Violation[];

const isOwnMember = ({ at }: Violation): boolean => at.lastIndexOf('/') === 0;
const isWrongType = ({ keyword, at }: Violation): boolean => keyword === 'type' && at === '';

/** Signs that a value was not meant for a branch at all, the surest first. */
const SIGNS_OF_MISMATCH: readonly ((violation: Violation) => boolean)[] = [
  isWrongType,
  (violation) => violation.keyword === 'enum' && isOwnMember(violation),
  (violation) => violation.keyword === 'required' && isOwnMember(violation),
];

/** A value is valid when any branch fits: that the branches of a `oneOf` overlap is the schema's flaw. */
export function choiceCheck(choice: Choice, makeup: Makeup, graph: Graph): Check {
  const base = { ...makeup, partial: makeup.partial === true || makeup.choices.length > 1 };
  const checks = choice.branches.map((branch) => graph.build(withBranch(base, [branch], [], graph.parts)).check);
  const tags = choice.branches.map((branch) => branchTags(makeup, branch, graph.parts));
  return remembered((value, validation) => {
    const failures: Failure[] = [];
    for (const check of checks) {
      const found = check(value, validation);
      if (found.length === 0) return NONE;
      failures.push(found);
    }
    return (
      failures[tags.findIndex((tag) => selects(tag, value))] ?? closest(failures) ?? summary(choice, failures, value)
    );
  });
}

function selects(tags: Tags | undefined, value: Json): boolean {
  return tags !== undefined && isObject(value) && tags.values.includes(value[tags.property] ?? null);
}

function closest(failures: readonly Failure[]): Failure | undefined {
  let candidates = failures;
  for (const isSign of SIGNS_OF_MISMATCH) {
    const likely = candidates.filter((failure) => !failure.some(isSign));
    if (likely.length > 0) candidates = likely;
  }
  // What all that remain have in common is wrong whichever was meant.
  const common = candidates[0]?.filter((one) =>
    candidates.every((failure) => failure.some((other) => one.at === other.at && isSameFlaw(one, other))),
  );
  return common?.length ? common : undefined;
}

function summary({ keyword, where }: Choice, failures: readonly Failure[], value: Json): Failure {
  if (!failures.every((failure) => failure.some(isWrongType))) {
    return broken(keyword, where, `must fit one of the schemas under "${keyword}"`, value);
  }
  const types = new Set(failures.flat().map(({ message }) => message.replace('must be ', '')));
  return broken('type', where, `must be ${[...types].join(' or ')}`, value);
}

function remembered(check: Check): Check {
  return (value, validation) => {
    if (typeof value !== 'object') return check(value, validation);
    validation.verdicts ??= new Map();
    const verdicts = validation.verdicts.get(check) ?? new Map<Json, Failure>();
    validation.verdicts.set(check, verdicts);
    const verdict = verdicts.get(value) ?? check(value, validation);
    verdicts.set(value, verdict);
    return verdict;
  };
}
