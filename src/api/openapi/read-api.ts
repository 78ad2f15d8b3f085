import { isObject, type Json } from '../json.ts';
import { child, fieldsOf, textOf, textsOf } from '../json-schema/place.ts';
import type { Api, Operation } from '../operation.ts';
import { declaredParameters } from './declared-parameters.ts';
import { type Listing, listOperations } from './list-operations.ts';
import { readBody } from './read-body.ts';
import { readParameters } from './read-parameters.ts';
import { readResponses } from './read-responses.ts';
import { readServers, readSwaggerServers } from './read-servers.ts';
import { Reader, UnusableOperation } from './reader.ts';
import { isSecured, securityParameters } from './security.ts';

type Request = Omit<Operation, 'responses'>;

/** Reads a bundled Swagger 2.0 or OpenAPI 3.0 to 3.2 document. A flaw in it costs at most the operations that it is in. */
export function readApi(document: Json, servedFrom?: string): Api {
  const reader = new Reader(document);
  const credentials = securityParameters(reader);
  const usable = listOperations(reader).flatMap((listing) => {
    try {
      const place = reader.needed(listing.place);
      return { place, request: readRequest({ ...listing, place }, credentials, reader) };
    } catch (error) {
      if (!(error instanceof UnusableOperation)) throw error;
      reader.skip(listing.id, error.where, error.message);
      return [];
    }
  });
  // Responses come second, since their links name other operations.
  const requests = usable.map(({ request }) => request);
  return {
    title: textOf(fieldsOf(child(reader.root, 'info')).title)?.trim() || 'Untitled API',
    document,
    servedFrom,
    servers: reader.isSwagger ? readSwaggerServers(reader.root) : readServers(reader.root, reader),
    operations: usable.map(({ place, request }) => ({ ...request, responses: readResponses(place, requests, reader) })),
    problems: reader.problems,
  };
}

function readRequest(listing: Listing, credentials: ReadonlySet<string>, reader: Reader): Request {
  const { id, method, key, pathItem, place } = listing;
  if (!isObject(place.json)) throw new UnusableOperation(place.where, 'The operation is not an object.');
  if (/[{}]/.test(key.path.replace(/\{[^{}:*]+\}/g, ''))) {
    throw new UnusableOperation(place.where, 'The path has a brace that is not part of a placeholder.');
  }
  const declared = declaredParameters(listing, reader);
  return {
    id,
    method,
    path: key.path,
    server: readServers(place, reader)[0] ?? readServers(pathItem, reader)[0],
    where: place.where,
    name: textOf(place.json.operationId),
    summary: textOf(place.json.summary),
    tags: textsOf(place.json.tags),
    parameters: readParameters(listing, declared, credentials, reader),
    body: readBody(place, declared, reader),
    secured: isSecured(place, reader.root),
  };
}
