import { child, entriesAt, fieldsOf, isTrue, type Place, textOf, textsOf } from '../json-schema/place.ts';
import { essenceOf, kindOf, type MediaKind } from '../media-type.ts';
import type { Content, FieldEncoding, RequestBody } from '../operation.ts';
import type { Declared } from './declared-parameters.ts';
import { readStyle } from './read-style.ts';
import type { Reader } from './reader.ts';
import { hasFiles, MEDIA_RANGE, requestMediaType } from './request-media-type.ts';
import { schemaPlace, valueSchema } from './value-schema.ts';

const LIKELIEST_FIRST: readonly MediaKind[] = ['json', 'form', 'multipart', 'xml', 'text', 'binary'];

export function readBody(operation: Place, declared: readonly Declared[], reader: Reader): RequestBody | undefined {
  const requestBody = child(operation, 'requestBody');
  if (requestBody.json) return readRequestBody(reader.needed(requestBody), reader);

  const consumes = textsOf(fieldsOf(operation).consumes ?? fieldsOf(reader.root).consumes);
  const fields = declared.filter((parameter) => parameter.in === 'formdata');
  const bodies = declared.filter((parameter) => parameter.in === 'body');
  const body = fields.length > 0 ? undefined : bodies.pop();
  for (const { place } of bodies)
    reader.report(place.where, 'The operation has another body, so this one is left out.');
  if (body) return readBodyParameter(body.place, consumes, reader);
  return fields.length > 0 ? readForm(operation, fields, consumes, reader) : undefined;
}

function readRequestBody(place: Place, reader: Reader): RequestBody | undefined {
  const required = isTrue(fieldsOf(place).required);
  const entries = entriesAt(place, 'content');
  const contents = entries.map(([written, entry]): Content => {
    const media = reader.references.follow(entry) ?? entry;
    if (required && entries.length === 1) reader.needed(child(media, 'schema'));
    if (!MEDIA_RANGE.test(essenceOf(written))) reader.report(entry.where, `"${written}" is not a media type.`);
    const schema = reader.schemas.annotated(child(media, 'schema'), reader.notesOf(media));
    const encoding = new Map(entriesAt(media, 'encoding').map(([name, field]) => [name, readEncoding(field)]));
    return { mediaType: requestMediaType(written, schema), schema, encoding };
  });
  if (contents.length > 0) return { required, contents: ranked(contents) };
  reader.report(place.where, 'The request body has no content, and is left out.');
  return undefined;
}

function readEncoding(place: Place): FieldEncoding {
  const fields = fieldsOf(place);
  // The document may list several types, of which a part needs one.
  const contentType = textOf(fields.contentType)?.split(',')[0]?.trim();
  const isStyled = fields.style !== undefined || fields.explode !== undefined;
  return { ...(contentType && { contentType }), ...(isStyled && readStyle(fields, 'query', false)) };
}

function readBodyParameter(place: Place, consumes: readonly string[], reader: Reader): RequestBody {
  const required = isTrue(fieldsOf(place).required);
  if (required) reader.needed(schemaPlace(place));
  const schema = valueSchema(place, reader);
  const mediaTypes = (consumes.length > 0 ? consumes : ['application/*']).map((written) =>
    requestMediaType(written, schema),
  );
  return { required, contents: ranked(mediaTypes.map((mediaType) => ({ mediaType, schema, encoding: new Map() }))) };
}

/** Swagger's `formData` parameters as one object. */
function readForm(
  operation: Place,
  fields: readonly Declared[],
  consumes: readonly string[],
  reader: Reader,
): RequestBody {
  const required = fields.filter(({ place }) => isTrue(fieldsOf(place).required)).map(({ name }) => name);
  const properties = new Map(fields.map(({ name, place }) => [name, formField(place)]));
  const form = { json: { type: 'object', required }, where: `${operation.where}/parameters` };
  const schema = reader.schemas.amended(form, (part) => ({ ...part, children: { ...part.children, properties } }));
  const encoding = new Map(
    fields
      .filter(({ place }) => fieldsOf(place).type === 'array')
      .map(({ name, place }) => [name, readStyle(fieldsOf(place), 'query', true)]),
  );
  const kinds: MediaKind[] = hasFiles(schema) ? ['multipart'] : ['form', 'multipart'];
  const offered = consumes
    .map((written) => requestMediaType(written, schema))
    .filter((type) => kinds.includes(kindOf(type)));
  const fallback = hasFiles(schema) ? 'multipart/form-data' : 'application/x-www-form-urlencoded';
  const contents = (offered.length > 0 ? offered : [fallback]).map((mediaType) => ({ mediaType, schema, encoding }));
  return { required: required.length > 0, contents: ranked(contents) };
}

function formField(place: Place): Place {
  const schema = schemaPlace(place);
  return schema.where === place.where ? { ...place, json: { ...fieldsOf(place), required: null } } : schema;
}

/** Each media type once, the one most likely to work first. */
function ranked(contents: readonly Content[]): Content[] {
  if (contents.length === 1) return [...contents];
  const rank = ({ mediaType, schema }: Content): number => {
    const kind = kindOf(mediaType);
    if ((kind === 'multipart' && hasFiles(schema)) || (kind === 'binary' && schema.format === 'binary')) return -2;
    return mediaType === 'application/json' ? -1 : LIKELIEST_FIRST.indexOf(kind);
  };
  return contents
    .filter((content, index) => contents.findIndex(({ mediaType }) => mediaType === content.mediaType) === index)
    .sort((one, other) => rank(one) - rank(other));
}
