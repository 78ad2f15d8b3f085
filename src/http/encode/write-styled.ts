import type { Json } from '../../api/json.ts';
import { kindOf } from '../../api/media-type.ts';
import type { Content } from '../../api/operation.ts';
import type { Schema } from '../../api/schema.ts';
import { type Encoding, encodeScalar, percentEncode } from '../encoding.ts';
import { delimiterOf, type Styling } from '../layout.ts';
import type { BodyPart, TextPart } from '../template.ts';
import { append } from './append.ts';
import { fieldsOf, formStyling, itemsOf } from './fields.ts';
import { isRecord, jsonParts, writeEncoded, writeText } from './write-text.ts';
import { xmlParts } from './xml-parts.ts';

type Styled = Styling & { readonly schema?: Schema };

export const PERCENT: readonly Encoding[] = ['percent'];

/** A value as a document in one of the media types that are text. */
export function documentParts(value: Json, mediaType: string, content?: Partial<Content>): TextPart[] {
  const kind = kindOf(mediaType);
  if (kind === 'json') return jsonParts(value);
  if (kind === 'xml') return xmlParts(value, content?.schema);
  const out: TextPart[] = [];
  if (kind === 'form' && isRecord(value)) {
    for (const [name, field] of Object.entries(value)) {
      writePairs(out, name, field, formStyling(content?.encoding?.get(name), field), '&', PERCENT);
    }
  } else {
    writeText(out, value, []);
  }
  return out;
}

/** Writes `name=value` pairs, after any that `out` holds already. */
export function writePairs(
  out: TextPart[],
  name: string,
  value: Json,
  styling: Styled,
  separator: string,
  encodings: readonly Encoding[],
): void {
  for (const [key, items] of fieldsOf(name, value, styling)) {
    append(out, `${out.length > 0 ? separator : ''}${encodeScalar(key, encodings)}=`);
    writeItems(out, items, styling, encodings);
  }
}

/** A value with no name before it, as a header or a path holds it. */
export function bareParts(value: Json, styling: Styled, encodings: readonly Encoding[]): TextPart[] {
  const out: TextPart[] = [];
  if (styling.mediaType !== undefined) {
    writeItems(out, [value], styling, encodings);
  } else if (styling.explode && isRecord(value)) {
    writePairs(out, '', value, { style: 'form', explode: true }, delimiterOf(styling), encodings);
  } else {
    writeItems(out, itemsOf(value), styling, encodings);
  }
  return out;
}

export function writeItems(
  out: BodyPart[],
  items: readonly Json[],
  styling: Styled,
  encodings: readonly Encoding[],
): void {
  const { mediaType, schema } = styling;
  items.forEach((item, index) => {
    if (index > 0) {
      const delimiter = delimiterOf(styling);
      append(out, delimiter !== ',' && encodings.includes('percent') ? percentEncode(delimiter) : delimiter);
    }
    if (mediaType === undefined) writeText(out, item, encodings);
    else writeEncoded(out, documentParts(item, mediaType, { schema }), encodings);
  });
}
