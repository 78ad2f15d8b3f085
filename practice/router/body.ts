import type { IncomingMessage } from 'node:http';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { isObject } from '../../src/api/json.ts';
import { typedFields } from './fields.ts';
import { refuse } from './refusal.ts';
import { JSON_TYPE } from './reply.ts';
import type { Content, Upload } from './route.ts';
import type { Schema } from './schema.ts';

export const FORM_TYPE = 'application/x-www-form-urlencoded';
export const MULTIPART_TYPE = 'multipart/form-data';
export const XML_TYPE = 'application/xml';

const MAX_BODY_BYTES = 128 * 1024;
const utf8 = new TextDecoder('utf-8', { fatal: true });
const xml = new XMLParser({ parseTagValue: false, trimValues: false, htmlEntities: true, ignoreDeclaration: true });

/** Yields nothing for a body that is too large. It is still drained, or the client would see a reset and no answer. */
export function receiveBody(request: IncomingMessage, received: (bytes: Buffer | undefined) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  request.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  });
  request.on('end', () => received(size <= MAX_BODY_BYTES ? Buffer.concat(chunks) : undefined));
}

/** Adds the file parts of a multipart body to `files`. */
export async function decodeBody(
  { schema, mediaType = JSON_TYPE }: Content,
  contentType: string,
  bytes: Buffer,
  files: Map<string, Upload>,
): Promise<unknown> {
  if (contentType.split(';', 1)[0]?.trim().toLowerCase() !== mediaType) {
    refuse(415, `Content-Type must be ${mediaType}`);
  }
  try {
    if (mediaType === MULTIPART_TYPE) return await decodeMultipart(schema, contentType, bytes, files);
    const text = utf8.decode(bytes);
    if (mediaType === XML_TYPE) return decodeXml(schema, text);
    return mediaType === FORM_TYPE ? decodeForm(schema, new URLSearchParams(text)) : JSON.parse(text);
  } catch {
    return refuse(400, `The body is not readable as ${mediaType}`);
  }
}

function decodeForm(schema: Schema, form: URLSearchParams): unknown {
  return typedFields(schema.properties, (name) => form.getAll(name));
}

function decodeXml(schema: Schema, text: string): unknown {
  if (text.includes('<!DOCTYPE') || XMLValidator.validate(text) !== true) throw new SyntaxError('Malformed XML');
  const root: unknown = xml.parse(text)[schema.xml?.name ?? ''];
  if (root === '') return {};
  return isObject(root) ? typedFields(schema.properties, (name) => [root[name] ?? []].flat()) : root;
}

async function decodeMultipart(
  schema: Schema,
  contentType: string,
  bytes: Buffer,
  files: Map<string, Upload>,
): Promise<unknown> {
  const form = new URLSearchParams();
  for (const [name, part] of await new Response(bytes, { headers: { 'content-type': contentType } }).formData()) {
    if (typeof part === 'string') {
      form.append(name, part);
      continue;
    }
    const upload = { name: part.name, bytes: Buffer.from(await part.arrayBuffer()) };
    files.set(name, upload);
    form.append(name, upload.bytes.toString());
  }
  return decodeForm(schema, form);
}
