import type { Scalar } from '../../api/json.ts';
import { pointerKeys } from '../../api/pointer.ts';
import { type Encoding, percentEncode } from '../../http/encoding.ts';
import type { Reference } from '../../values/hole.ts';
import { printableJson, quoted } from './shell-text.ts';

const escapeOutside = (test: string): string => `. / "" | map(if ${test} then @uri else . end) | join("")`;

const FILTERS: Readonly<Record<Encoding, string>> = {
  json: 'tojson',
  percent: '@uri',
  segment: '@uri | select(. != "." and . != "..")',
  header: `${escapeOutside('. < " " or . > "~"')} | sub("^ +"; "") | sub(" +$"; "")`,
  cookie: escapeOutside('. < "!" or . > "~" or . == ";"'),
  xml: String.raw`. / "" | map({"\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}[.] // if . < " " then "\ufffd" else @html end) | join("")`,
};

/** jq rounds long integers, so this reads the body as text and quotes them before it is parsed. */
const KEEP_INT64 = String.raw`[scan("\"(?:[^\"\\\\]|\\\\.)*\"|[-0-9][-+.0-9eE]*|[^-\"0-9]+") | if test("^-?[0-9]{16,}$") then tojson else . end] | add | fromjson`;
const LOCATION_SEGMENTS = String.raw`capture("^location: *(?<path>[^?#\r]*)"; "i").path / "/" - [""] | reverse`;
/** Each match is the UTF-8 of one character. */
const PERCENT_DECODE = String.raw`gsub("(?<e>%[0-7].|%[C-Fc-f].(%[89ABab].)+)"; [.e | scan("[^%]{2}") | "\"\\u00\(.)\"" | fromjson | explode[0]] | [if length == 1 then .[0] else reduce .[1:][] as $b (.[0] % (128 / pow(2; length)); . * 64 + $b % 64) end] | implode)`;

/**
 * A command that prints a value of the response in `variable`, head included, encoded for its place. `seen`, the
 * value in the run, tells its type and whether it needs the longer filters.
 */
export function jqCommand(
  { from, pointer }: Reference,
  variable: string,
  encodings: readonly Encoding[],
  seen: Scalar,
): string {
  const isText = typeof seen === 'string';
  // The text of a number or a boolean is the same in every encoding.
  const filters = [
    pathOf(pointer),
    'values',
    ...(isText ? ['tostring', ...encodings.map((each) => FILTERS[each])] : []),
  ];
  const source = `printf '%s\\n' "$${variable}" | sed`;
  if (from === 'location') {
    if (isText && percentEncode(seen) !== seen) filters.splice(2, 1, PERCENT_DECODE);
    return `${source} '/^[[:space:]]*$/q' | jq -jR ${quoted([LOCATION_SEGMENTS, ...filters].join(' | '))}`;
  }
  const long = /^-?\d{16,}$/.test(String(seen));
  const program = quoted((long ? [KEEP_INT64, ...filters] : filters).join(' | '));
  return `${source} '1,/^[[:space:]]*$/d' | jq ${long ? '-jRs' : '-j'} ${program}`;
}

function pathOf(pointer: string): string {
  const steps = pointerKeys(pointer).map((key) => {
    if (/^[A-Za-z_]\w*$/.test(key)) return `.${key}`;
    // A pointer does not say whether digits are an index or a name.
    return /^(0|[1-9]\d*)$/.test(key) ? `(.[${key}]? // .["${key}"]?)` : `.[${printableJson(key)}]`;
  });
  return steps.join(steps.every((step) => /^\.\w/.test(step)) ? '' : ' | ') || '.';
}
