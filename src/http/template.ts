import type { Scalar } from '../api/json.ts';
import type { Hole } from '../values/hole.ts';
import { type Encoding, encodeScalar } from './encoding.ts';
import type { WireRequest } from './exchange.ts';

/** A hole in its place. The encodings apply in order; with none, the value's text goes in as it is. */
export interface Slot {
  readonly hole: Hole;
  readonly encodings: readonly Encoding[];
}

export type TextPart = string | Slot;
export type BodyPart = TextPart | Buffer;

/** A request that lacks only the values of its holes, and credentials. Its method and literal parts are legal HTTP. */
export interface RequestTemplate {
  readonly method: string;
  readonly target: readonly TextPart[];
  readonly headers: readonly (readonly [name: string, value: readonly TextPart[]])[];
  readonly body?: readonly BodyPart[];
}

type ValueOf = (hole: Hole) => Scalar;

export function fillTemplate({ method, target, headers, body }: RequestTemplate, valueOf: ValueOf): WireRequest {
  return {
    method,
    target: fillText(target, valueOf),
    headers: headers.map(([name, value]) => [name, fillText(value, valueOf)]),
    body: body && fillBody(body, valueOf),
  };
}

function fillText(parts: readonly TextPart[], valueOf: ValueOf): string {
  let text = '';
  for (const part of parts) text += typeof part === 'string' ? part : encodeScalar(valueOf(part.hole), part.encodings);
  return text;
}

function fillBody(parts: readonly BodyPart[], valueOf: ValueOf): string | Buffer {
  if (parts.every((part): part is TextPart => !Buffer.isBuffer(part))) return fillText(parts, valueOf);
  return Buffer.concat(parts.map((part) => (Buffer.isBuffer(part) ? part : Buffer.from(fillText([part], valueOf)))));
}
