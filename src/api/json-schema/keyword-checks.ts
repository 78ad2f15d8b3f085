import { type Json, stringifyJson } from '../json.ts';
import { ajvCheck } from './ajv-check.ts';
import { canonical } from './json-type.ts';
import { matchesInTime } from './matches-in-time.ts';
import type { Check } from './node.ts';
import { numberCheck } from './number-check.ts';
import type { Part } from './read-part.ts';
import { rule } from './violations.ts';

const MEMBERS_SHOWN = 8;

/** The checks of one part that look at no subschema. `format` is that of the whole schema. */
export function keywordChecks(part: Part, format: string | undefined): (Check | undefined)[] {
  const { where, typing, limits } = part;
  return [
    typing.enum && enumCheck(typing.enum, where),
    limits.pattern && patternCheck(limits.pattern, where),
    limits.uniqueItems ? rule('uniqueItems', where, 'must not have duplicate items', hasNoDuplicates) : undefined,
    numberCheck(part, format),
    ajvCheck(part),
  ];
}

function enumCheck(members: readonly Json[], where: string): Check {
  const exact = new Set(members);
  const equal = new Set(members.map(canonical));
  const shown = members.slice(0, MEMBERS_SHOWN).map((member) => stringifyJson(member));
  const message = `must be one of [${shown.join(', ')}${members.length > MEMBERS_SHOWN ? ', ...' : ''}]`;
  return rule('enum', where, message, (value) => exact.has(value) || equal.has(canonical(value)));
}

function patternCheck(pattern: RegExp, where: string): Check {
  const matches = matchesInTime(pattern);
  return rule('pattern', where, `must match ${pattern.source}`, (value) => typeof value !== 'string' || matches(value));
}

function hasNoDuplicates(value: Json): boolean {
  return !Array.isArray(value) || value.length < 2 || new Set(value.map(canonical)).size === value.length;
}
