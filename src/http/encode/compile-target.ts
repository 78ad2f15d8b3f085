import { isObject, type Json } from '../../api/json.ts';
import { kindOf } from '../../api/media-type.ts';
import type { Parameter } from '../../api/operation.ts';
import { childOf } from '../../api/pointer.ts';
import type { Call } from '../call.ts';
import { escapeTarget, safeSegment } from '../encoding.ts';
import { EXPLODED_FORM, type Layout, SIMPLE } from '../layout.ts';
import type { TextPart } from '../template.ts';
import { append } from './append.ts';
import { bareParts, documentParts, PERCENT, writePairs } from './write-styled.ts';
import { isRecord, writeEncoded } from './write-text.ts';

export function compileTarget(layout: Layout, call: Call, basePath: string): TextPart[] {
  const out: TextPart[] = [escapeTarget(basePath)];
  layout.path.forEach((piece, index) => {
    if (index % 2 === 0) return append(out, piece);
    const value = childOf(call.inputs.path, piece) ?? null;
    for (const part of pathParts(piece, value, layout.parameters.path.get(piece))) append(out, part);
  });
  const query = queryParts(layout, call);
  if (query.length > 0) append(out, '?');
  for (const part of query) append(out, part);
  return out;
}

/** False for a path value that is missing or prints as nothing, `.` or `..`. Such a value is sent as `_`. */
export function keepsRoute(value: Json | undefined): boolean {
  const [first = '', second] = bareParts(value ?? null, SIMPLE, PERCENT);
  return typeof first !== 'string' || second !== undefined || safeSegment(first) === first;
}

function pathParts(name: string, value: Json, parameter: Parameter | undefined): TextPart[] {
  const styling = parameter ?? SIMPLE;
  const parts: TextPart[] = [];
  if (styling.style === 'matrix') {
    writePairs(parts, name, value, styling, ';', PERCENT);
    if (parts.length > 0) parts.unshift(';');
  } else {
    if (styling.style === 'label') parts.push('.');
    for (const part of bareParts(value, styling, PERCENT)) append(parts, part);
  }
  const [first = ''] = parts;
  if (parts.length <= 1 && typeof first === 'string') return [safeSegment(first)];
  return parts.map((part) =>
    typeof part === 'string' ? part : { hole: part.hole, encodings: part.encodings.with(-1, 'segment') },
  );
}

function queryParts({ parameters }: Layout, { inputs: { query }, override }: Call): TextPart[] {
  const out: TextPart[] = [];
  if (isObject(query)) {
    for (const [name, value] of Object.entries(query)) {
      const parameter = parameters.query.get(name);
      if (parameter?.wholeQuery) writeWholeQuery(out, value, parameter);
      else writePairs(out, name, value, parameter ?? EXPLODED_FORM, '&', PERCENT);
    }
  }
  if (override?.rawQuery) append(out, (out.length > 0 ? '&' : '') + escapeTarget(override.rawQuery));
  return out;
}

function writeWholeQuery(out: TextPart[], value: Json, { mediaType = 'text/plain', schema }: Parameter): void {
  const parts = documentParts(value, mediaType, { schema });
  if (out.length > 0 && parts.length > 0) append(out, '&');
  writeEncoded(out, parts, kindOf(mediaType) === 'form' && isRecord(value) ? [] : PERCENT);
}
