import type { Json } from '../../api/json.ts';
import { essenceOf, kindOf } from '../../api/media-type.ts';
import type { Content, RequestBody } from '../../api/operation.ts';
import { shapeOf } from '../schema-shape.ts';
import { FieldReader } from './field-reader.ts';
import { splitFields } from './fields.ts';
import { multipartFields } from './multipart-fields.ts';
import type { Notes } from './notes.ts';
import { readDocument } from './read-styled.ts';
import { asSent, formDecode } from './read-text.ts';

const AT = '/body';
const utf8 = new TextDecoder();

export function contentFor(body: RequestBody | undefined, contentType: string): Content | undefined {
  const essence = essenceOf(contentType);
  return body?.contents.find(({ mediaType }) => mediaType === essence);
}

export function readBody(
  sent: string | Buffer,
  contentType: string,
  content: Content | undefined,
  notes: Notes,
): Json | undefined {
  const kind = kindOf(contentType);
  const schema = content?.schema;
  if (content === undefined || /charset=(?!"?utf-8)/i.test(contentType)) notes.doubts.push(AT);
  if (sent.length === 0 && (kind === 'json' || kind === 'xml' || contentType === '')) return undefined;

  if (kind === 'multipart') {
    const fields = multipartFields(sent, contentType, notes);
    if (fields !== undefined) return new FieldReader(fields, asSent, AT, notes).readForm(schema, content?.encoding);
    notes.doubts.push(AT);
  }
  if (kind !== 'json' && (schema?.format === 'binary' || (kind === 'binary' && typeof sent !== 'string'))) {
    if (schema?.format !== 'binary' && shapeOf(schema).types.size > 0) notes.doubts.push(AT);
    return { $file: '', mediaType: essenceOf(contentType), base64: Buffer.from(sent).toString('base64') };
  }
  const text = typeof sent === 'string' ? sent : utf8.decode(sent);
  if (kind !== 'form') return readDocument(text, contentType, schema, AT, notes);
  // A server that looks at the content would find another format here, and a form cannot spell a list or a scalar.
  const { types } = shapeOf(schema);
  if (/^\s*([{[<]|--)/.test(text) || (types.size > 0 && !types.has('object'))) notes.doubts.push(AT);
  const fields = splitFields(text, '&', formDecode, AT, notes);
  return new FieldReader(fields, formDecode, AT, notes).readForm(schema, content?.encoding);
}
