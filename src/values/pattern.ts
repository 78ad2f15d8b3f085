import { createRequire } from 'node:module';
import type * as Regexpp from '@eslint-community/regexpp';
import { matchesInTime } from '../api/json-schema/matches-in-time.ts';
import { attempt } from './attempt.ts';
import { type CharacterClass, characterClass } from './character-class.ts';
import { type Draft, partOf } from './pattern-part.ts';
import type { Random } from './random.ts';
import { withReservedHosts } from './reserved-hosts.ts';
import { lengthOf, MAX_TEXT_LENGTH } from './text.ts';

const ATTEMPTS = 60;
/** So many attempts use plain characters and a modest length; the rest try ever more. */
const PLAIN_ATTEMPTS = 6;

const require = createRequire(import.meta.url);

/** Draws text that the pattern matches and that names no real host; undefined when it finds none. */
export function matchGenerator(
  pattern: RegExp,
  minLength = 0,
  maxLength = Infinity,
): (random: Random) => string | undefined {
  const { RegExpParser, visitRegExpAST } = require('@eslint-community/regexpp') as typeof Regexpp;
  const flags = pattern.flags.replace(/[gy]/g, '');
  const matcher = new RegExp(pattern.source, flags);
  const matches = matchesInTime(matcher);
  const tree = new RegExpParser().parseLiteral(matcher.toString()).pattern;
  const root = partOf(tree, flags);
  const anything = characterClass('.', '');

  const demanded: (readonly string[])[] = [];
  const demand = (node: Regexpp.AST.Node, members: () => readonly string[]): void => {
    if (isLookedAheadFor(node)) demanded.push(members());
  };
  visitRegExpAST(tree, {
    onCharacterEnter: (node) => demand(node, () => [String.fromCodePoint(node.value)]),
    onCharacterClassEnter: (node) => demand(node, () => characterClass(node.raw, flags).all),
    onCharacterSetEnter: (node) => demand(node, () => characterClass(node.raw, flags).plain),
  });

  const least = Math.max(minLength, root.shortest);
  const most = Math.min(maxLength, MAX_TEXT_LENGTH);
  if (least > most) return () => undefined;
  const usualMost = Math.min(most, Math.max(least, root.usual));
  // Where the pattern has a choice, very short text is more often refused and more often taken already.
  const usualLeast = Math.max(least, Math.min(root.longest > root.usual ? 4 : 1, usualMost));

  return (random) =>
    attempt(ATTEMPTS, (index) => {
      const plain = index < PLAIN_ATTEMPTS;
      const character = (choices: CharacterClass): string => {
        const wanted = random.pick(demanded)?.filter((member) => choices.all.includes(member)) ?? [];
        return random.pick(wanted) ?? random.pick(plain || random.chance(0.7) ? choices.plain : choices.all) ?? '';
      };
      const draft: Draft = { random, character, captured: new Map() };
      const length = plain
        ? random.integer(usualLeast, usualMost)
        : random.integer(least, Math.min(most, least + index));
      let text = root.write(draft, length);
      // A pattern without anchors allows more text on either side.
      while (!plain && index % 3 > 0 && text.length < length) {
        text = index % 3 === 1 ? text + character(anything) : character(anything) + text;
      }
      text = withReservedHosts(text);
      const written = lengthOf(text);
      return written >= minLength && written <= maxLength && matches(text) ? text : undefined;
    });
}

/** Whether a positive lookahead asks for this class or character, as `(?=.*\d)` asks for a digit. */
function isLookedAheadFor(node: Regexpp.AST.Node): boolean {
  for (let above = node.parent; above; above = above.parent) {
    if (above.type === 'CharacterClass') return false;
    if (above.type === 'Assertion') return above.kind === 'lookahead' && !above.negate;
  }
  return false;
}
