import type { JsonObject } from '../json.ts';
import { entriesAt, fieldsOf, isTrue } from '../json-schema/place.ts';
import type { Parameter, ParameterLocation } from '../operation.ts';
import { childPointer } from '../pointer.ts';
import { type Declared, parameterKey } from './declared-parameters.ts';
import { HTTP_TOKEN, type Listing } from './list-operations.ts';
import { readStyle } from './read-style.ts';
import type { Reader } from './reader.ts';
import { requestMediaType } from './request-media-type.ts';
import { schemaPlace, valueSchema } from './value-schema.ts';

/** Headers that the client or the user's credentials set. */
const MANAGED_HEADERS =
  /^(authorization|accept|content-type|content-length|host|connection|keep-alive|transfer-encoding|upgrade|expect)$/i;

/** All but the body's, and without those whose keys are among `credentials`. */
export function readParameters(
  listing: Listing,
  declared: readonly Declared[],
  credentials: ReadonlySet<string>,
  reader: Reader,
): Parameter[] {
  const all = [...pathParameters(listing, declared, reader), ...withKeyQuery(listing, declared)];
  return all.flatMap((parameter) => {
    const { name, in: location, place } = parameter;
    if (location === 'body' || location === 'formdata') return [];
    if (credentials.has(parameterKey(location, name)) || (location === 'header' && MANAGED_HEADERS.test(name)))
      return [];
    if (location === 'header' && !HTTP_TOKEN.test(name)) {
      reader.report(place.where, `"${name}" is not a legal name for a header, and is left out.`);
      return [];
    }
    return [readParameter(parameter, location === 'querystring' ? 'query' : location, reader)];
  });
}

function readParameter({ name, in: written, place }: Declared, location: ParameterLocation, reader: Reader): Parameter {
  const fields = fieldsOf(place);
  const required = location === 'path' || isTrue(fields.required);
  if (required) reader.needed(schemaPlace(place));
  const schema = valueSchema(place, reader);
  const wholeQuery = written === 'querystring';
  const [[mediaType] = [wholeQuery ? 'application/x-www-form-urlencoded' : undefined]] = entriesAt(place, 'content');
  return {
    name,
    in: location,
    required,
    schema,
    ...readStyle(fields, location, reader.isSwagger),
    ...(mediaType !== undefined && { mediaType: requestMediaType(mediaType, schema) }),
    ...(wholeQuery && { wholeQuery }),
  };
}

/** One for each placeholder, in the order of the path. */
function pathParameters(listing: Listing, declared: readonly Declared[], reader: Reader): Declared[] {
  const { placeholders, query } = listing.key;
  const unused = new Set(declared.filter((parameter) => parameter.in === 'path'));
  const parameters = placeholders.map((name) => {
    const found =
      [...unused].find((parameter) => parameter.name === name) ??
      [...unused].find((parameter) => parameter.name.toLowerCase() === name.toLowerCase());
    if (!found) {
      reader.report(listing.place.where, `The placeholder {${name}} is not declared, and is read as text.`);
      return madeUp(listing, name, 'path', { type: 'string' });
    }
    unused.delete(found);
    if (!isTrue(fieldsOf(found.place).required)) {
      reader.report(found.place.where, 'A path parameter is always required, though this one does not say so.');
    }
    return { ...found, name };
  });
  for (const { name, place } of unused) {
    if (query.some((entry) => entry.name === name)) continue;
    reader.report(place.where, `The path has no placeholder {${name}}, so the parameter is left out.`);
  }
  return parameters;
}

/** The parameters outside the path, with those that the path's key puts in the query. */
function withKeyQuery(listing: Listing, declared: readonly Declared[]): Declared[] {
  const others = declared.filter((parameter) => parameter.in !== 'path');
  const parameters = new Map(others.map((parameter) => [parameterKey(parameter.in, parameter.name), parameter]));
  for (const { name, value } of listing.key.query) {
    const key = parameterKey('query', name);
    if (value !== undefined) {
      parameters.set(key, madeUp(listing, name, 'query', { type: 'string', enum: [value], required: true }));
    } else if (!parameters.has(key)) {
      const misplaced = declared.find((parameter) => parameter.in === 'path' && parameter.name === name);
      parameters.set(
        key,
        misplaced ? { ...misplaced, in: 'query' } : madeUp(listing, name, 'query', { type: 'string' }),
      );
    }
  }
  return [...parameters.values()];
}

function madeUp({ place }: Listing, name: string, location: ParameterLocation, json: JsonObject): Declared {
  return { name, in: location, place: { json, where: childPointer(`${place.where}/parameters/${location}`, name) } };
}
