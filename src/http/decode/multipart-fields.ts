import { addField, type Fields } from './fields.ts';
import type { Notes } from './notes.ts';
import { percentDecode } from './read-text.ts';

/** Undefined for a body that is not well formed. */
export function multipartFields(body: string | Buffer, contentType: string, notes: Notes): Fields | undefined {
  const boundary = /;\s*boundary="?([^";]+)/i.exec(contentType)?.[1];
  if (boundary === undefined) return undefined;
  // One character for each byte, so that files survive being cut out.
  const [, ...parts] = `\r\n${Buffer.from(body).toString('latin1')}`.split(`\r\n--${boundary}`);
  if (!parts.pop()?.startsWith('--')) return undefined;

  const fields: Fields = new Map();
  for (const part of parts) {
    const headEnd = part.indexOf('\r\n\r\n');
    const head = Buffer.from(part.slice(0, Math.max(headEnd, 0)), 'latin1').toString();
    const [name, filename] = [/;\s*name="([^"]*)"/i, /;\s*filename="([^"]*)"/i].map((pattern) =>
      pattern.exec(head)?.[1]?.replace(/%(22|5C|[01][\dA-F]|7F)/g, (escape) => percentDecode(escape, '/body', notes)),
    );
    if (name === undefined) return undefined;
    const content = Buffer.from(part.slice(headEnd + 4), 'latin1');
    const mediaType = /\r\ncontent-type:[ \t]*([^\r]*)/i.exec(head)?.[1] ?? 'text/plain';
    if (filename === undefined) addField(fields, name, content.toString());
    else addField(fields, name, { $file: filename, mediaType, base64: content.toString('base64') });
  }
  return fields;
}
