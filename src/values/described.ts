import { dateGenerator } from './date-pattern.ts';
import { withReservedHosts } from './reserved-hosts.ts';
import { ALPHABETS, characters, oneOf } from './text.ts';
import { between, type Draw } from './topics/topic.ts';

const QUOTED = /`([^`\n]{1,60})`|"([^"\n]{1,60})"|(?<!\w)'([^'\n]{1,60})'(?!\w)|<code>([^<\n]{1,60})</g;
const LIST =
  /\b(?:one of|any of|either|(?:can|may|must) be(?= \w+(?:,| or ))|(?:values|options|choices)(?: are| include|(?=\s*:)))(?: the following)?(?: values)?\s*:?\s*[[({]?((?:\([^()]*\)|[^.;\n\])}]|\.(?=\w))+)/gi;
const BARE_LIST = /[([]([\w-]+(?:\s*(?:[,|/]| or )\s*[\w-]+)+)[)\]]|\b([\w-]+(?: ?\| ?[\w-]+)+)/g;
const BULLET = /^\s*[*-] +\**([\w-]+)\**\s*(?:[-:–]|$)/gm;
const EXAMPLE =
  /\b(?:e\.?g\b\.?|i\.e\.|for example|example\b|such as|ex[.:]|defaults? (?:to|is)|default:)[\s:,]*((?:[^.;\n)]|\.(?=\w))+)/gi;
const DATE_LAYOUT = /(?<![\w%])(?:yy|dd|mm|hh|%[a-z]|2006-)[\w%:/.'+-]*(?: (?:hh|%H|15:)[\w%:.]*)?/gi;
const RANGE =
  /(?:between|from|range:?|[([])\s*(-?\d{1,9})\s*(?:and|to|-|–|\.\.)\s*(-?\d{1,9})(\s*(?:char|letter))?|\b(\d{1,9})(?: to |-)(\d{1,9})(?![\d-])(\s*(?:char|letter))?/i;
const LIMIT = /\b(?:(at least|min(?:imum)?)|at most|up to|max(?:imum)?)\b\D{0,12}(\d{1,9})(\s*(?:char|letter))?/i;
const MAX_DESCRIBED_LENGTH = 1000;

/** Labelled generators for the values, date layouts and ranges that a description spells out. */
export function describedValues(description: string): Record<string, Draw> {
  const sources: Record<string, Draw> = {};
  const layouts = (description.match(DATE_LAYOUT) ?? []).map((layout) => layout.replace(/(?<!'Z)['.:]+$/, ''));
  for (const layout of layouts) {
    const draw = dateGenerator(layout);
    if (draw) sources[layout] = draw;
  }

  const captured = (pattern: RegExp): string[] =>
    [...description.matchAll(pattern)].map((match) => match.slice(1).join(''));
  const offer = (label: string, texts: string[]): void => {
    const values = [...new Set(texts)].filter((text) => !Object.hasOwn(sources, text)).map(withReservedHosts);
    if (values.length > 0) sources[label] = oneOf(values);
  };
  offer('listed', [...captured(LIST), ...captured(BARE_LIST), ...captured(BULLET)].flatMap(itemsOf));
  offer('quoted', captured(QUOTED));
  offer('described-example', captured(EXAMPLE).flatMap(itemsOf));

  const range = rangeIn(description);
  return range ? { ...sources, 'described-range': range } : sources;
}

/** The single words and quoted phrases of a list in prose. */
function itemsOf(list: string): string[] {
  return list
    .replace(/\([^)]*\)?/g, '')
    .split(/,|\||\bor\b|\band\b|(?<=^[a-z]+)\/(?=[a-z]+$)/)
    .map((item) => /^[`"']([^`"']+)[`"']|^([^\s`"']+)$/.exec(item.trim())?.slice(1).join('') ?? '')
    .filter((item) => item !== '' && item !== 'etc');
}

function rangeIn(description: string): Draw | undefined {
  const [low, high, unit] = RANGE.exec(description)?.slice(1).filter(Boolean) ?? [];
  if (low !== undefined) return within(Number(low), Number(high), unit !== undefined);
  const [, isLeast, limit, limitUnit] = LIMIT.exec(description) ?? [];
  if (limit === undefined) return undefined;
  return within(isLeast ? Number(limit) : 1, Number(limit) + (isLeast ? 4 : 0), limitUnit !== undefined);
}

function within(low: number, high: number, isLength: boolean): Draw | undefined {
  if (low > high || (isLength && low > MAX_DESCRIBED_LENGTH)) return undefined;
  if (!isLength) return between(low, high);
  return (random) => characters(random, ALPHABETS.lower, random.integer(low, Math.min(high, low + 12)));
}
