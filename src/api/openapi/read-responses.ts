import { child, entriesAt, fieldsOf, isTrue, type Place, textsOf } from '../json-schema/place.ts';
import { essenceOf } from '../media-type.ts';
import type { Content, FieldEncoding, ResponseHeader, ResponseSpec } from '../operation.ts';
import type { Schema } from '../schema.ts';
import { type LinkTarget, readLinks } from './read-links.ts';
import type { Reader } from './reader.ts';
import { MEDIA_RANGE } from './request-media-type.ts';
import { valueSchema } from './value-schema.ts';

const NO_ENCODING: ReadonlyMap<string, FieldEncoding> = new Map();

export function readResponses(operation: Place, targets: readonly LinkTarget[], reader: Reader): ResponseSpec[] {
  const produces = textsOf(fieldsOf(operation).produces ?? fieldsOf(reader.root).produces);
  return entriesAt(operation, 'responses').flatMap(([key, entry]) => {
    if (!/^([1-5](\d\d|xx)|default)$/i.test(key)) {
      if (!key.startsWith('x-')) reader.report(entry.where, `"${key}" is not a status, and is ignored.`);
      return [];
    }
    const status = /^\d/.test(key) ? key.toUpperCase() : 'default';
    // What a broken reference stood for is unknown, so it allows any body.
    const place = reader.references.follow(entry) ?? { json: { content: { '*/*': {} } }, where: entry.where };
    return {
      status,
      where: place.where,
      contents: readContents(place, produces, reader),
      headers: readHeaders(place, reader),
      links: readLinks(place, targets, reader),
    };
  });
}

function readContents(response: Place, produces: readonly string[], reader: Reader): Content[] {
  if (fieldsOf(response).schema) {
    const examples = entriesAt(response, 'examples').map(([, { json }]) => json ?? null);
    const schema = reader.schemas.annotated(child(response, 'schema'), { examples });
    return (produces.length > 0 ? produces : ['*/*']).map((written) => contentOf(written, schema));
  }
  return entriesAt(response, 'content').map(([written, entry]) => {
    const media = reader.references.follow(entry) ?? entry;
    return contentOf(written, reader.schemas.annotated(child(media, 'schema'), reader.notesOf(media)));
  });
}

function contentOf(written: string, schema: Schema): Content {
  const essence = essenceOf(written);
  return { mediaType: MEDIA_RANGE.test(essence) ? essence : '*/*', schema, encoding: NO_ENCODING };
}

function readHeaders(response: Place, reader: Reader): ResponseHeader[] {
  return entriesAt(response, 'headers').flatMap(([written, entry]) => {
    const name = written.toLowerCase();
    const header = reader.references.follow(entry);
    if (!header || name === 'content-type') return [];
    return { name, required: isTrue(fieldsOf(header).required), schema: valueSchema(header, reader) };
  });
}
