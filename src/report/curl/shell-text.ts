import { append } from '../../http/encode/append.ts';

/** Literal text, or an expansion such as `${name}` that the shell works out. */
export type Piece = string | { readonly expansion: string };

/** What a terminal would act on, hide or reorder. */
const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}]/gu;
const MIN_REPEATS = 32;
const MIN_RUN_LENGTH = 200;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function isPrintable(text: string): boolean {
  return text.search(UNPRINTABLE) < 0;
}

/** JSON as jq reads it, with nothing in it that a terminal would act on. */
export function printableJson(text: string): string {
  const unit = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(UNPRINTABLE, (character) => character.split('').map(unit).join(''));
}

/** One argument. Its literal text must be printable. */
export function shellWord(pieces: readonly Piece[]): string {
  const parts = joinLiterals(pieces).flatMap((piece): Piece[] =>
    typeof piece === 'string'
      ? runsOf(piece).map(([unit, count]) => (count === 1 ? unit : { expansion: `$(${printf(unit, count)})` }))
      : [piece],
  );
  const expansions = parts.map((part, index) => {
    if (typeof part === 'string') return part;
    const next = parts[index + 1];
    return typeof next === 'string' && /^[\w[:]/.test(next)
      ? part.expansion
      : part.expansion.replace(/^\$\{(\w+)\}$/, '$$$1');
  });
  const literals = parts.filter((part) => typeof part === 'string');
  if (literals.length < parts.length && !/["$`\\!]/.test(literals.join(''))) return `"${expansions.join('')}"`;
  return (
    expansions.map((text, index) => (typeof parts[index] === 'string' ? quoted(text) : `"${text}"`)).join('') || "''"
  );
}

/** Commands that print exactly these bytes. */
export function printCommands(content: string | Buffer): string[] {
  const binary = typeof content !== 'string';
  return runsOf(binary ? content.toString('latin1') : content).map(([unit, count]) => printf(unit, count, binary));
}

export function joinLiterals<Other>(pieces: readonly (string | Other)[]): (string | Other)[] {
  const joined: (string | Other)[] = [];
  for (const piece of pieces) append(joined, piece);
  return joined;
}

function printf(text: string, count: number, binary = false): string {
  const octal = (character: string): string =>
    ESCAPES[character] ??
    [...Buffer.from(character, binary ? 'latin1' : 'utf8')]
      .map((byte) => `\\${byte.toString(8).padStart(3, '0')}`)
      .join('');
  const format = text.replace(/[\\%]/g, '$&$&').replace(binary ? /[^ -~]/g : UNPRINTABLE, octal);
  const command = format.startsWith('-') ? 'printf --' : 'printf';
  // The format is used again for each argument, and `%.0s` prints none of it.
  return count === 1 ? `${command} ${quoted(format)}` : `${command} ${quoted(`${format}%.0s`)} $(seq ${count})`;
}

/** The text in order, as units and how often each repeats. Only long runs count more than once. */
function runsOf(text: string): [unit: string, count: number][] {
  const runs: [string, number][] = [];
  const repeat = new RegExp(`(.{1,24}?)\\1{${MIN_REPEATS - 1}}`, 'gsu');
  let taken = 0;
  for (let match = repeat.exec(text); match !== null; match = repeat.exec(text)) {
    const unit = match[1] ?? '';
    let count = MIN_REPEATS;
    while (text.startsWith(unit, match.index + count * unit.length)) count++;
    repeat.lastIndex = match.index + count * unit.length;
    if (count * unit.length < MIN_RUN_LENGTH) continue;
    if (match.index > taken) runs.push([text.slice(taken, match.index), 1]);
    runs.push([unit, count]);
    taken = repeat.lastIndex;
  }
  if (taken < text.length) runs.push([text.slice(taken), 1]);
  return runs;
}
