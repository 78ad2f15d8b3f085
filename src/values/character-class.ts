/** Some of the characters that a class of a regular expression matches. */
export interface CharacterClass {
  readonly all: readonly string[];
  /** Those least likely to upset a server: letters and digits where there are any. */
  readonly plain: readonly string[];
}

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const LAST_SEARCHED = 0x1ffff;
const MAX_KNOWN = 2000;
const known = new Map<string, CharacterClass>();

/** Asks the regular expression engine, which so settles negation, properties and letter case. */
export function characterClass(source: string, flags: string): CharacterClass {
  const key = `${flags}/${source}`;
  const found = known.get(key) ?? membersOf(new RegExp(`^${source}$`, flags));
  if (known.size < MAX_KNOWN) known.set(key, found);
  return found;
}

function membersOf(matcher: RegExp): CharacterClass {
  const all = PRINTABLE.filter((character) => matcher.test(character));
  if (all.length === 0) {
    for (let code = 0; code <= LAST_SEARCHED && all.length < 16; code++) {
      const character = String.fromCodePoint(code);
      if (matcher.test(character)) all.push(character);
    }
  }
  const lower = all.filter((character) => /[a-z]/.test(character));
  const alphanumeric = all.filter((character) => /[a-z\d]/i.test(character));
  return { all, plain: lower.length > 20 ? lower : alphanumeric.length > 0 ? alphanumeric : all };
}
