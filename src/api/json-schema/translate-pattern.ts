const POSIX_CLASSES = new Map([
  ['alpha', 'a-zA-Z'],
  ['digit', '0-9'],
  ['alnum', 'a-zA-Z0-9'],
  ['upper', 'A-Z'],
  ['lower', 'a-z'],
  ['xdigit', '0-9a-fA-F'],
  ['word', '\\w'],
  ['space', '\\s'],
  ['blank', ' \\t'],
  ['punct', '!-\\/:-@\\[-`\\{-~'],
  ['graph', '!-~'],
  ['print', ' -~'],
  ['cntrl', '\\x00-\\x1f\\x7f'],
  ['ascii', '\\x00-\\x7f'],
]);

const REWRITES = new Map([
  ['\\A', '^'],
  ['\\z', '$'],
  ['\\Z', '(?=\\n?$)'],
  ['\\h', '[ \\t]'],
  ['\\R', '(?:\\r\\n|[\\n\\r])'],
  ['(?>', '(?:'],
  ['(?P<', '(?<'],
  ['{', '\\{'],
  ['}', '\\}'],
  [']', '\\]'],
]);

const ESCAPE = String.raw`\\Q.*?(?:\\E|$)|\\[pPxu]\{[^}]*\}|\\[pP][A-Z]|\\.`;
const CLASS = String.raw`\[\^?(?:\]?(?:\[:\w+:\]|\\.|[^\]\\])*)\]`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[\^\]|${CLASS}|(?:[*+?]|\{\d+,?\d*\})[+?]?|\(\?(?:>|P<)?|.`, 'gsu');
const CLASS_TOKEN = new RegExp(String.raw`${ESCAPE}|\[:\w+:\]|.`, 'gsu');
const SET = /^(\\[dswDSW]|\\[pP].+|\[:\w+:\])$/;

/**
 * A pattern as a JavaScript expression, also when it is written for Java, Python, Go, .NET or PCRE. Where the two
 * cannot mean quite the same, the translation accepts more. Undefined when there is none.
 */
export function translatePattern(pattern: string): RegExp | undefined {
  const [, literal, literalFlags = ''] = /^\/(\^.*|.*\$)\/([gimsu]*)$/s.exec(pattern) ?? [];
  const [, start = '', inlineFlags = '', rest = ''] =
    /^(\^?)(?:\(\?([imsuU]+)\))?(.*)$/s.exec(literal ?? pattern) ?? [];
  const flags = ['i', 'm', 's'].filter((flag) => (literalFlags + inlineFlags).includes(flag)).join('');
  try {
    return new RegExp((start + rest).replace(TOKEN, translateToken), `${flags}u`);
  } catch {
    return undefined;
  }
}

function translateToken(token: string): string {
  const rewritten = REWRITES.get(token);
  if (rewritten) return rewritten;
  if (token.startsWith('[') && token.length > 1) return translateClass(token);
  if (!token.startsWith('\\')) return /^[*+?{].*\+$/.test(token) ? token.slice(0, -1) : token;
  const members = posixMembers(token);
  return members ? `[${token[1] === 'P' ? '^' : ''}${members}]` : translateEscape(token);
}

function translateClass(source: string): string {
  if (/&&\[/.test(source)) throw new SyntaxError('JavaScript has no intersection of classes.');
  const opening = source.startsWith('[^') ? '[^' : '[';
  const tokens = source.slice(opening.length, -1).match(CLASS_TOKEN) ?? [];
  const members = tokens.map((token, index) => {
    // Beside a set, as in `[\w-.]`, a dash is only a dash.
    const isDash = token === '-' && [index - 1, index + 1].some((beside) => SET.test(tokens[beside] ?? ''));
    if (isDash || token === '\\-') return '\\-';
    if (token === ']') return '\\]';
    if (token === '\\h') return ' \\t';
    const posix = token.startsWith('\\P') ? undefined : posixMembers(token);
    if (!posix && token.startsWith('[:')) throw new SyntaxError('No such POSIX class.');
    return posix ?? (token.startsWith('\\') ? translateEscape(token) : token);
  });
  return `${opening}${members.join('')}]`;
}

/** What `[:alpha:]`, or Java's `\p{Alpha}`, holds. */
function posixMembers(token: string): string | undefined {
  return POSIX_CLASSES.get(/^(?:\[:|\\[pP]\{)(\w+)/.exec(token)?.[1]?.toLowerCase() ?? '');
}

function translateEscape(token: string): string {
  const argument = token.slice(2).replace(/^\{|\}$/g, '');
  if (token[1] === 'Q') return token.slice(2).replace(/\\E$/, '').replace(/./gsu, asLiteral);
  if (token[1] === 'x' && argument) return `\\u{${argument}}`;
  if (token[1] === 'p' || token[1] === 'P') return `\\${token[1]}{${unicodeProperty(argument.replace(/^Is/, ''))}}`;
  return /^\\[^a-zA-Z0-9]/.test(token) ? asLiteral(token.slice(1)) : token;
}

function asLiteral(character: string): string {
  if (character === '-') return '\\x2d';
  return /[$()*+./?[\\\]^{|}]/.test(character) ? `\\${character}` : character;
}

/** Other dialects name a script alone, as in `\p{Greek}`. */
function unicodeProperty(name: string): string {
  try {
    return new RegExp(`\\p{Script=${name}}`, 'u').source.slice(3, -1);
  } catch {
    return name;
  }
}
