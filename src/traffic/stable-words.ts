import type { WireRequest } from '../http/exchange.ts';
import { requestInputs } from './request-inputs.ts';

const MAX_CHARACTERS = 32 * 1024;
const MAX_WORDS = 80;

/** Escapes and Latin-1 letters separate words, so a text has the same words however it was escaped or misdecoded. */
const ESCAPE =
  /\\+(?:u\{[\da-fA-F]{1,6}\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|[abfnrtv])|%(?:25)*[\da-fA-F]{2}/g;
const WORD = /[A-Za-z\d]+|(?:(?![\0-\u024f])\p{L})+/gu;
const OCCASION = /\b[a-z]{2,8}:\/\/[^\s"'<>]*|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
/** A parser's complaint quotes whatever it met, which may be a name or a scrap of syntax rather than a value. */
const STRAY_TOKEN =
  /\b((?:unknown|unrecogni[sz]ed|unexpected|invalid) (?:field|property|key|token|character)) \(?(["'`]).{0,300}?\2/gi;
/** What follows only describes the input that could not be decoded: its type, its place, its next character. */
const DECODER_COMPLAINT =
  /\b(JSON parse error|could not read (?:JSON|document)|cannot (?:unmarshal|deserialize)|failed to convert (?:property )?value)\b.*/is;
const VARYING =
  /\d|^.$|^.{64}|^[a-f]{6,}$|(?:[a-z][A-Z]+[a-z]?){3}[A-Z]|^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM)$/u;
const CUT_SHORT = /^\W*(?:\.{3}|…)/;
const OPENER = /["'`/<]/;
const QUOTE = /["'`]/;
/** Inputs are often these words by chance, so only a quoted one counts as an echo. */
const ERROR_WORDS = new Set(
  `an and application array be boolean by data date default email empty error failed false field file for found id in
  input integer internal invalid is json key list message name no not null number object of on or path request server
  status string text the title to true type undefined unknown user value with`.split(/\s+/),
);

/** The words of an error that stay the same when ids, times, numbers, hashes and the request's own inputs change. */
export function stableWords(message: string, request: WireRequest): string[] {
  const text = plain(bothEnds(message)).replace(DECODER_COMPLAINT, '$1').replace(STRAY_TOKEN, '$1');
  const inputs = inputIndex(request);
  const matches = [...text.matchAll(WORD)];
  const words = matches.map(([word]) => word.toLowerCase());
  const quoted = matches.map(({ 0: word, index }) => isQuoted(text, index, index + word.length));
  const quotedWords = new Set(words.filter((_, at) => quoted[at]));

  function isEcho(word: string, at: number, after: string): boolean {
    if (!inputs.includes(word)) return false;
    if (word > '\u024f' || CUT_SHORT.test(after)) return true;
    if (inputs.includes(` ${word} ${words[at + 1] ?? '$'}`) || inputs.includes(` ${words[at - 1] ?? '^'} ${word}`))
      return true;
    if (quoted[at]) return inputs.includes(` ${word} `) || (word.length > 5 && inputs.includes(` ${word}`));
    if (ERROR_WORDS.has(word) || quotedWords.has(word)) return false;
    return inputs.includes(`\n ${word} \n`) || (word.length > 11 && inputs.includes(` ${word}`));
  }

  const kept: string[] = [];
  for (const [at, { 0: word, index }] of matches.entries()) {
    const end = index + word.length;
    if (VARYING.test(word) || isEcho(word.toLowerCase(), at, text.slice(end, end + 8))) continue;
    if (kept.push(word) === MAX_WORDS) break;
  }
  return kept;
}

/** The words of each input on a line of their own, with a space on both sides of each word. */
function inputIndex(request: WireRequest): string {
  const lines = [...new Set(requestInputs(request))].map((input) => {
    const words = plain(bothEnds(input)).toLowerCase().match(WORD) ?? [];
    const lasting = words.filter((word) => word.length > 1 && !/\d/.test(word));
    return ` ${words.join(' ')} \n${lasting.length === 1 && words.length > 1 ? ` ${lasting[0]} \n` : ''}`;
  });
  return `\n${lines.join('')}`.slice(0, 2 * MAX_CHARACTERS);
}

function isQuoted(text: string, start: number, end: number): boolean {
  return OPENER.test(text.charAt(start - 1)) || QUOTE.test(text.charAt(end));
}

function plain(text: string): string {
  return text.replace(OCCASION, ' ').replace(/\\+/g, '\\').replace(ESCAPE, ' ');
}

/** The reason often follows a long echo, so the middle is what goes. */
function bothEnds(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  return `${text.slice(0, MAX_CHARACTERS / 2)}… ${text.slice(-MAX_CHARACTERS / 2).replace(/^\w+/, '')}`;
}
