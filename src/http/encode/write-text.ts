import { isObject, type Json, type JsonObject } from '../../api/json.ts';
import { isFile } from '../../values/file.ts';
import { isHole } from '../../values/hole.ts';
import { type Encoding, encodeScalar } from '../encoding.ts';
import type { BodyPart, TextPart } from '../template.ts';
import { append } from './append.ts';

const AS_JSON: readonly Encoding[] = ['json'];

/** An object with properties of its own: neither a hole nor a file. */
export function isRecord(value: Json | undefined): value is JsonObject & { $hole?: never; $file?: never } {
  return isObject(value) && !isHole(value) && !isFile(value);
}

export function isStructured(value: Json): boolean {
  return Array.isArray(value) || isRecord(value);
}

/** Writes a value as one text: a file as base64, and a list or object as JSON. */
export function writeText(out: BodyPart[], value: Json, encodings: readonly Encoding[]): void {
  if (typeof value !== 'object' || value === null) append(out, encodeScalar(value, encodings));
  else if (isHole(value)) out.push({ hole: value, encodings });
  else if (isFile(value)) append(out, encodeScalar(value.base64, encodings));
  else writeEncoded(out, jsonParts(value), encodings);
}

/** Writes a document that is already in parts into a place that has encodings of its own. */
export function writeEncoded(out: BodyPart[], parts: readonly TextPart[], encodings: readonly Encoding[]): void {
  for (const part of parts) {
    if (typeof part === 'string') append(out, encodeScalar(part, encodings));
    else out.push({ hole: part.hole, encodings: [...part.encodings, ...encodings] });
  }
}

interface OpenContainer {
  /** Undefined for a list. */
  readonly keys?: readonly string[];
  readonly values: readonly Json[];
  next: number;
}

/** Keeps its own stack, so that no depth of nesting overflows the real one. */
export function jsonParts(root: Json): TextPart[] {
  const out: TextPart[] = [];
  const open: OpenContainer[] = [];
  const begin = (value: Json): void => {
    if (Array.isArray(value)) {
      append(out, '[');
      open.push({ keys: undefined, values: value, next: 0 });
    } else if (isRecord(value)) {
      append(out, '{');
      open.push({ keys: Object.keys(value), values: Object.values(value), next: 0 });
    } else {
      writeText(out, value, AS_JSON);
    }
  };
  begin(root);
  for (let top = open.at(-1); top !== undefined; top = open.at(-1)) {
    const { keys, values } = top;
    const index = top.next++;
    if (index === values.length) {
      append(out, keys ? '}' : ']');
      open.pop();
    } else {
      append(out, (index > 0 ? ',' : '') + (keys ? `${JSON.stringify(keys[index])}:` : ''));
      begin(values[index] ?? null);
    }
  }
  return out;
}
