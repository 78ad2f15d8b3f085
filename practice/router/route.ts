import type { Reply } from './reply.ts';
import type { Schema } from './schema.ts';

export interface Upload {
  name: string;
  bytes: Buffer;
}

/** A request that has passed authentication and the route's schemas. */
export interface Call<Body = unknown, Query = unknown> {
  /** The number of this request since the server started. */
  serial: number;
  token: string;
  /** The id of the signed-in user; empty on a public route. */
  caller: string;
  /** Path parameters stay text, so that int64 ids survive. */
  path: Record<string, string>;
  query: Query;
  body: Body;
  files: Map<string, Upload>;
  /** Whether to commit the named fault. If so, the response is labelled with that name. */
  planted(fault: string): boolean;
}

export interface Content {
  schema: Schema;
  /** JSON unless stated. */
  mediaType?: string;
}

export interface Answer extends Partial<Content> {
  description: string;
  /** All are required. */
  headers?: Record<string, Schema>;
}

/** One operation: its entry in the document and the code that serves it. */
export interface Route {
  /** Such as `GET /stores/{storeId}`. */
  operation: string;
  operationId: string;
  summary: string;
  public?: boolean;
  query?: Record<string, Schema>;
  body?: Content;
  /** What the faulty version checks the body against, in place of the documented schema. */
  laxBody?: Schema;
  /** Whether internal errors are answered without any detail. */
  mute?: boolean;
  /** Beside the refusals that the router itself gives. */
  responses: Record<number, Answer>;
  handle(call: Call): Reply;
}

export interface Api {
  title: string;
  basePath: string;
  routes: Route[];
  /** The schema of each path parameter, by name. */
  pathParameters: Record<string, Schema>;
  /** The id of the user whom a bearer token belongs to. */
  authenticate(token: string): string | undefined;
  /** Background work is paced by requests, not by the clock, so that runs repeat. */
  beforeRequest(serial: number): void;
}

export function partsOf(route: Route): { method: string; template: string; parameters: string[] } {
  const [method = '', template = ''] = route.operation.split(' ');
  return { method, template, parameters: template.match(/(?<=\{)\w+/g) ?? [] };
}
