import type { Json } from './json.ts';
import type { Schema } from './schema.ts';

export type ParameterLocation = 'path' | 'query' | 'header' | 'cookie';

export type Style =
  | 'simple'
  | 'label'
  | 'matrix'
  | 'form'
  | 'cookie'
  | 'spaceDelimited'
  | 'pipeDelimited'
  | 'tabDelimited'
  | 'deepObject';

export interface Parameter {
  readonly name: string;
  readonly in: ParameterLocation;
  readonly required: boolean;
  /** Carries the parameter's own description and examples too. */
  readonly schema: Schema;
  readonly style: Style;
  readonly explode: boolean;
  /** Set for a `content` parameter, whose value is one document of this type. */
  readonly mediaType?: string;
  /** OpenAPI 3.2's `in: querystring`: the value, in `mediaType`, is the whole query. */
  readonly wholeQuery?: boolean;
}

/** How one property of a form or multipart body is written. */
export interface FieldEncoding {
  readonly contentType?: string;
  readonly style?: Style;
  readonly explode?: boolean;
}

export interface Content {
  /** In lower case, without parameters. Concrete in a request; a response's may be a range such as `text/*`. */
  readonly mediaType: string;
  /** Carries the media type's examples too. Accepts anything where the document gives none. */
  readonly schema: Schema;
  readonly encoding: ReadonlyMap<string, FieldEncoding>;
}

export interface RequestBody {
  readonly required: boolean;
  /** Never empty; the media type most likely to work comes first. */
  readonly contents: readonly Content[];
}

export interface ResponseHeader {
  /** In lower case. */
  readonly name: string;
  readonly required: boolean;
  readonly schema: Schema;
}

/** An OpenAPI link: a value of this exchange that another operation's parameter takes. */
export interface DeclaredLink {
  readonly operation: string;
  readonly parameter: string;
  readonly from: 'request' | 'response';
  /** Into the response's body, or into the request's inputs, such as `/path/id` or `/body/name`. */
  readonly pointer: string;
}

export interface ResponseSpec {
  /** `200`, `2XX` or `default`. */
  readonly status: string;
  readonly where: string;
  /** Empty when no body is documented. */
  readonly contents: readonly Content[];
  readonly headers: readonly ResponseHeader[];
  readonly links: readonly DeclaredLink[];
}

export interface Operation {
  /** Such as `GET /users/{id}`. */
  readonly id: string;
  /** In upper case. */
  readonly method: string;
  /** The template as the document has it, without the base path. */
  readonly path: string;
  /** The address that a path's or operation's own `servers` gives, variables filled in; may be relative. */
  readonly server?: string;
  readonly where: string;
  /** The document's `operationId`. */
  readonly name?: string;
  readonly summary?: string;
  readonly tags: readonly string[];
  /** One for every placeholder, declared or not. Security parameters, Accept and Content-Type are left out. */
  readonly parameters: readonly Parameter[];
  readonly body?: RequestBody;
  readonly responses: readonly ResponseSpec[];
  /** Whether the document says that it needs credentials. */
  readonly secured: boolean;
}

export interface Problem {
  readonly where: string;
  readonly message: string;
  /** Set when the problem made this operation unusable. */
  readonly skipped?: string;
}

export interface Api {
  readonly title: string;
  /** The document with its outside references bundled: enough to read the same API again. */
  readonly document: Json;
  /** The URL that served the schema, after redirects; undefined for a file. */
  readonly servedFrom?: string;
  /** The document's addresses in order, variables filled in; they may be relative. */
  readonly servers: readonly string[];
  readonly operations: readonly Operation[];
  /** Grows as schemas are first used. */
  readonly problems: readonly Problem[];
}
