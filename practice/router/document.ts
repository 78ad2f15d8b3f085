import { refusals } from './refusal.ts';
import { JSON_TYPE } from './reply.ts';
import { type Answer, type Api, type Content, partsOf, type Route } from './route.ts';
import type { Schema } from './schema.ts';

type Components = Record<string, object>;

export function openApiDocument(api: Api): object {
  const schemas: Components = {};
  const paths: Record<string, Record<string, object>> = {};
  for (const route of api.routes) {
    const { method, template } = partsOf(route);
    (paths[template] ??= {})[method.toLowerCase()] = describeRoute(route, api, schemas);
  }
  return {
    openapi: '3.0.3',
    info: { title: api.title, version: '1.0.0' },
    servers: [{ url: api.basePath }],
    security: [{ bearerAuth: [] }],
    paths,
    components: { securitySchemes: { bearerAuth: { type: 'http', scheme: 'bearer' } }, schemas },
  };
}

function describeRoute(route: Route, api: Api, schemas: Components): object {
  const inPath = partsOf(route).parameters;
  const answers = {
    ...refusals(400, 413),
    ...(!route.public && refusals(401)),
    ...(inPath.length > 0 && refusals(404)),
    ...(route.body && refusals(415)),
    ...route.responses,
  };
  return {
    operationId: route.operationId,
    summary: route.summary,
    ...(route.public && { security: [] }),
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: api.pathParameters[name] })),
      ...Object.entries(route.query ?? {}).map(([name, schema]) => ({ name, in: 'query', schema })),
    ],
    requestBody: route.body && { required: true, content: describeContent(route.body, schemas) },
    responses: mapValues(answers, (answer) => describeAnswer(answer, schemas)),
  };
}

function describeAnswer({ description, headers, schema, mediaType }: Answer, schemas: Components): object {
  return {
    description,
    headers: headers && mapValues(headers, (header) => ({ required: true, schema: header })),
    content: schema && describeContent({ schema, mediaType }, schemas),
  };
}

function describeContent({ schema, mediaType = JSON_TYPE }: Content, schemas: Components): object {
  return { [mediaType]: { schema: publish(schema, schemas) } };
}

function publish({ title, ...schema }: Schema, schemas: Components): object {
  const published = {
    ...schema,
    properties: schema.properties && mapValues(schema.properties, (property) => publish(property, schemas)),
    items: schema.items && publish(schema.items, schemas),
  };
  if (title === undefined) return published;
  schemas[title] = published;
  return { $ref: `#/components/schemas/${title}` };
}

function mapValues<T>(record: Record<string, T>, describe: (value: T) => object): Record<string, object> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, describe(value)]));
}
