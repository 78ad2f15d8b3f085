import { isObject, type Json } from '../api/json.ts';
import { kindOf } from '../api/media-type.ts';
import type { Content, Operation } from '../api/operation.ts';
import { isFile } from '../values/file.ts';
import type { Call, Inputs } from './call.ts';
import { acceptOf } from './encode/accept.ts';
import { compileTarget } from './encode/compile-target.ts';
import { BOUNDARY, multipartParts } from './encode/multipart-parts.ts';
import { bareParts, documentParts, PERCENT, writePairs } from './encode/write-styled.ts';
import { type Encoding, encodeScalar, escapeToken } from './encoding.ts';
import { isInputHeader } from './framing-headers.ts';
import { EXPLODED_FORM, type Layout, layoutOf, SIMPLE } from './layout.ts';
import type { BodyPart, RequestTemplate, TextPart } from './template.ts';

export { keepsRoute } from './encode/compile-target.ts';

const AS_HEADER: readonly Encoding[] = ['header'];

/** Gives legal HTTP for any inputs, whether or not they fit the operation. `basePath` has no trailing slash. */
export function compileCall(operation: Operation, call: Call, basePath: string): RequestTemplate {
  const { inputs, override } = call;
  const layout = layoutOf(operation);
  const contents = operation.body?.contents;
  const mediaType = call.mediaType ?? contents?.[0]?.mediaType ?? 'application/json';

  let body: BodyPart[] | undefined;
  if (override?.rawBody !== undefined) {
    body = [override.rawBody];
  } else if (inputs.body !== undefined) {
    const content = contents?.find((each) => each.mediaType === mediaType);
    body = bodyParts(inputs.body, mediaType, content);
  }

  const headers = inputHeaders(layout, inputs);
  const accept = override?.accept === undefined ? acceptOf(operation) : encodeScalar(override.accept, AS_HEADER);
  if (accept !== '') headers.push(['Accept', [accept]]);
  const contentType = override?.contentType ?? (body && contentTypeOf(mediaType));
  if (contentType) headers.push(['Content-Type', [encodeScalar(contentType, AS_HEADER)]]);

  const method = override?.method ? escapeToken(override.method) : operation.method;
  return { method, target: compileTarget(layout, call, basePath), headers, body };
}

function inputHeaders({ parameters }: Layout, { header, cookie }: Inputs): [string, TextPart[]][] {
  const headers: [string, TextPart[]][] = [];
  if (isObject(header)) {
    for (const [name, value] of Object.entries(header)) {
      if (!isInputHeader(name)) continue;
      headers.push([escapeToken(name), bareParts(value, parameters.header.get(name) ?? SIMPLE, AS_HEADER)]);
    }
  }
  if (isObject(cookie)) {
    const pairs: TextPart[] = [];
    for (const [name, value] of Object.entries(cookie)) {
      const styling = parameters.cookie.get(name) ?? EXPLODED_FORM;
      writePairs(pairs, name, value, styling, '; ', styling.style === 'cookie' ? ['cookie'] : PERCENT);
    }
    if (pairs.length > 0) headers.push(['Cookie', pairs]);
  }
  return headers;
}

function bodyParts(value: Json, mediaType: string, content: Content | undefined): BodyPart[] {
  const kind = kindOf(mediaType);
  if (kind === 'multipart') return multipartParts(value, content);
  if (kind !== 'json' && isFile(value)) return [Buffer.from(value.base64, 'base64')];
  return documentParts(value, mediaType, content);
}

function contentTypeOf(mediaType: string): string {
  return kindOf(mediaType) === 'multipart' ? `${mediaType}; boundary=${BOUNDARY}` : mediaType;
}
