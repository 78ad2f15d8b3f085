import type { CredentialReference } from '../../http/auth/credential-reference.ts';
import { sameName } from '../../http/auth/overlaid.ts';
import { percentEncode } from '../../http/encoding.ts';
import type { RequestTemplate, Slot, TextPart } from '../../http/template.ts';
import type { Printed } from './hole-variables.ts';
import { isPrintable, joinLiterals, type Piece, printCommands, quoted, shellWord } from './shell-text.ts';

export interface CurlRequest {
  readonly template: RequestTemplate;
  readonly credentials: readonly CredentialReference[];
}

type PiecesFor = (slot: Slot) => (Piece | Printed)[];
type BodyPiece = Piece | Printed | Buffer;

/** Past this size, curl may add an Expect header, and the system limits the length of an argument. */
const MAX_INLINE_BYTES = 1024;
/** The client states a length for these even with no body. */
const WITH_PAYLOAD = new Set(['POST', 'PUT', 'PATCH', 'QUERY', 'PROPFIND', 'PROPPATCH']);

/** One line that sends the request and prints the response with its head. */
export function curlCommand(
  request: CurlRequest,
  origin: string,
  flags: readonly string[],
  piecesFor: PiecesFor,
): string {
  const { method, target, body: parts = [] } = request.template;
  // Outside a body every slot has an encoding, and so a variable.
  const pieces = (text: readonly TextPart[]): Piece[] =>
    text.flatMap((part) => (typeof part === 'string' ? part : (piecesFor(part) as Piece[])));
  const url = [origin, ...pieces(target), ...queryCredentials(request)];
  const headers = signedHeaders(request, pieces);
  const body = joinLiterals(
    parts.flatMap((part): BodyPiece[] =>
      typeof part === 'string' || Buffer.isBuffer(part) ? [part] : piecesFor(part),
    ),
  ).filter((piece) => !((typeof piece === 'string' || Buffer.isBuffer(piece)) && piece.length === 0));

  const literal = url.filter((piece) => typeof piece === 'string').join('');
  const exact = [
    ...(/[[\]{}]/.test(literal) ? ['--globoff'] : []),
    ...(/\/(\.|%2e)/i.test(literal) ? ['--path-as-is'] : []),
  ];
  const words = ['curl -sSi', ...exact, ...flags, ...methodWords(method, body.length > 0), shellWord(url)];
  for (const [name, value] of headers) {
    const empty = value.every((piece) => piece === '');
    words.push('-H', shellWord(empty ? [`${name};`] : [`${name}: `, ...value]));
  }
  const inline = isInline(body);
  // A header with nothing after its colon stops curl from adding its own.
  const implicit = [
    'User-Agent',
    'Accept',
    ...(body.length > 0 ? ['Content-Type'] : []),
    ...(inline ? [] : ['Expect']),
  ];
  for (const name of implicit) if (!headers.some(([other]) => sameName(name, other))) words.push(`-H ${name}:`);

  if (body.length === 0) return [...words, ...(WITH_PAYLOAD.has(method) ? ["-H 'Content-Length: 0'"] : [])].join(' ');
  if (inline) return [...words, '--data-raw', shellWord(body)].join(' ');
  const commands = body.flatMap(printersOf);
  const source = commands.length === 1 ? commands.join('') : `{ ${commands.join('; ')}; }`;
  return `${source} | ${words.join(' ')} --data-binary @-`;
}

function methodWords(method: string, hasBody: boolean): string[] {
  // With -X HEAD, curl waits for the body whose length the response states.
  if (method === 'HEAD') return hasBody ? ["-X HEAD --ignore-content-length -H 'Connection: close'"] : ['--head'];
  return method === 'GET' && !hasBody ? [] : ['-X', /^\w+$/.test(method) ? method : quoted(method)];
}

function signedHeaders(
  { template, credentials }: CurlRequest,
  pieces: (text: readonly TextPart[]) => Piece[],
): [name: string, value: Piece[]][] {
  let headers = template.headers.map(([name, value]): [string, Piece[]] => [name, pieces(value)]);
  for (const { name, variable } of credentials.filter((each) => each.in === 'header')) {
    const cookies = sameName(name, 'cookie') ? headers.filter(([other]) => sameName(name, other)) : [];
    headers = headers.filter(([other]) => !sameName(name, other));
    headers.push([name, [...cookies.flatMap(([, value]) => [...value, '; ']), { expansion: `\${${variable}}` }]]);
  }
  return headers;
}

function queryCredentials({ template, credentials }: CurlRequest): Piece[] {
  const hasQuery = template.target.some((part) => typeof part === 'string' && part.includes('?'));
  return credentials
    .filter((each) => each.in === 'query')
    .flatMap(({ name, variable }, index) => [
      `${hasQuery || index > 0 ? '&' : '?'}${percentEncode(name)}=`,
      { expansion: `$(printf %s "$${variable}" | jq -sRr @uri)` },
    ]);
}

function isInline(body: readonly BodyPiece[]): body is Piece[] {
  const text = body.filter((piece) => typeof piece === 'string').join('');
  const plain = body.every((piece) => typeof piece === 'string' || 'expansion' in piece);
  return plain && Buffer.byteLength(text) <= MAX_INLINE_BYTES && isPrintable(text);
}

function printersOf(piece: BodyPiece): string[] {
  if (typeof piece === 'string' || Buffer.isBuffer(piece)) return printCommands(piece);
  return ['command' in piece ? piece.command : `printf %s ${shellWord([piece])}`];
}
