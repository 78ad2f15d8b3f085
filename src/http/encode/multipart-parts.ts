import type { Json } from '../../api/json.ts';
import { essenceOf, matchesRange } from '../../api/media-type.ts';
import type { Content } from '../../api/operation.ts';
import { type FileValue, isFile } from '../../values/file.ts';
import { encodeScalar, percentEncode } from '../encoding.ts';
import type { BodyPart } from '../template.ts';
import { append } from './append.ts';
import { fieldsOf, formStyling } from './fields.ts';
import { writeItems } from './write-styled.ts';
import { isRecord, isStructured } from './write-text.ts';

/** Fixed, so that the same call always gives the same bytes. */
export const BOUNDARY = 'apispar-5c1e7b09d4f2a683';

export function multipartParts(value: Json, content: Content | undefined): BodyPart[] {
  const out: BodyPart[] = [];
  for (const [property, child] of isRecord(value) ? Object.entries(value) : [['value', value] as const]) {
    const encoding = content?.encoding.get(property);
    const styling = formStyling(encoding, child);
    const declared = encoding?.contentType?.split(',').map(essenceOf) ?? [];
    for (const [name, items] of fieldsOf(property, child, styling)) {
      const only = items.length === 1 ? items[0] : undefined;
      append(out, `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${quotable(name)}"`);
      if (isFile(only)) {
        append(out, `; filename="${quotable(only.$file)}"${typeLine(fileType(only, declared))}\r\n\r\n`);
        out.push(Buffer.from(only.base64, 'base64'));
      } else {
        // A part with no type is plain text, and some servers take any part that has one for a file.
        const structured = only !== undefined && isStructured(only);
        const mediaType = declared.find(isConcrete) ?? (structured ? 'application/json' : undefined);
        append(out, `${typeLine(mediaType)}\r\n\r\n`);
        const schema = content?.schema.properties.get(property);
        writeItems(out, items, structured ? { ...styling, mediaType, schema } : styling, []);
      }
      append(out, '\r\n');
    }
  }
  append(out, `--${BOUNDARY}--\r\n`);
  return out;
}

function fileType({ mediaType }: FileValue, declared: readonly string[]): string {
  const own = typeof mediaType === 'string' && mediaType !== '' ? mediaType : 'application/octet-stream';
  return declared.some((range) => matchesRange(range, own)) ? own : (declared.find(isConcrete) ?? own);
}

function isConcrete(mediaType: string): boolean {
  return !mediaType.includes('*');
}

function typeLine(mediaType: string | undefined): string {
  return mediaType === undefined ? '' : `\r\nContent-Type: ${encodeScalar(mediaType, ['header'])}`;
}

function quotable(name: string): string {
  return name.replace(/["\\\0-\x1f\x7f]/g, percentEncode);
}
