import type { AST } from '@eslint-community/regexpp';
import { type CharacterClass, characterClass } from './character-class.ts';
import type { Random } from './random.ts';

/** The state of one try at a match. */
export interface Draft {
  readonly random: Random;
  readonly character: (choices: CharacterClass) => string;
  readonly captured: Map<AST.Node, string>;
}

/** A part of a regular expression that can write text which it matches, assertions aside. */
export interface Part {
  readonly shortest: number;
  /** The longest text that is still modest. */
  readonly usual: number;
  readonly longest: number;
  /** Comes as near to the length as it easily can. */
  readonly write: (draft: Draft, length: number) => string;
}

export function partOf(node: AST.Pattern | AST.Element, flags: string): Part {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return choice(
        node,
        node.alternatives.map(({ elements }) => sequence(elements.map((element) => partOf(element, flags)))),
      );
    case 'Quantifier':
      return repetition(partOf(node.element, flags), node.min, node.max);
    case 'Assertion':
      return fixed(0, () => '');
    case 'Backreference':
      return fixed(0, ({ captured }) => captured.get(node.ambiguous ? node : node.resolved) ?? '');
    case 'Character':
      return fixed(1, () => String.fromCodePoint(node.value));
    default: {
      const choices = characterClass(node.raw, flags);
      return fixed(1, (draft) => draft.character(choices));
    }
  }
}

function fixed(length: number, write: Part['write']): Part {
  return { shortest: length, usual: length, longest: length, write };
}

function choice(group: AST.Node, parts: readonly Part[]): Part {
  return {
    shortest: parts.reduce((least, part) => Math.min(least, part.shortest), Infinity),
    usual: parts.reduce((most, part) => Math.max(most, part.usual), 0),
    longest: parts.reduce((most, part) => Math.max(most, part.longest), 0),
    write(draft, length) {
      const nearness = (part: Part): number => (1 + Math.max(0, part.shortest - length, length - part.longest)) ** -3;
      const text = draft.random.weighted(parts, nearness)?.write(draft, length) ?? '';
      draft.captured.set(group, text);
      return text;
    },
  };
}

function sequence(parts: readonly Part[]): Part {
  // What the parts after each one can hold between them.
  const rests: Omit<Part, 'write'>[] = [];
  let whole = { shortest: 0, usual: 0, longest: 0 };
  for (const { shortest, usual, longest } of parts.toReversed()) {
    rests.push(whole);
    whole = { shortest: whole.shortest + shortest, usual: whole.usual + usual, longest: whole.longest + longest };
  }
  rests.reverse();
  const write: Part['write'] = (draft, length) =>
    parts.reduce((text, part, index) => {
      const { shortest, longest } = rests[index] ?? whole;
      return text + writeShare(part, draft, length - text.length, shortest, longest);
    }, '');
  return { ...whole, write };
}

function repetition(part: Part, min: number, max: number): Part {
  return {
    shortest: times(min, part.shortest),
    usual: times(Math.min(max, min + (part.longest === 1 ? 8 : 1)), part.usual),
    longest: times(max, part.longest),
    write(draft, length) {
      if (part.longest === 0) return '';
      const fewest = Math.min(max, Math.max(min, Math.ceil(length / part.longest), Math.min(length, 1)));
      const most = Math.min(max, fewest + 2, Math.floor(length / Math.max(1, part.shortest)));
      // A part that can be empty need not be written as often as a huge minimum says.
      const count = Math.min(draft.random.integer(fewest, Math.max(fewest, most)), part.shortest ? Infinity : length);
      let text = '';
      for (let left = count - 1; left >= 0; left--) {
        text += writeShare(part, draft, length - text.length, left * part.shortest, times(left, part.longest));
      }
      return text;
    },
  };
}

/** Writes a part, and leaves of `length` what the parts after it can hold. */
function writeShare(part: Part, draft: Draft, length: number, restShortest: number, restLongest: number): string {
  if (part.shortest === part.longest) return part.write(draft, part.shortest);
  const least = Math.min(part.longest, Math.max(part.shortest, length - restLongest));
  const most = Math.max(least, Math.min(part.longest, length - restShortest));
  return part.write(draft, draft.random.integer(least, most));
}

/** A product in which nothing times infinity is nothing. */
function times(count: number, length: number): number {
  return count === 0 || length === 0 ? 0 : count * length;
}
