import type { JsonObject } from '../api/json.ts';

/**
 * Input values under the keys `path`, `query`, `header` and `cookie`, each by parameter name, and `body`. So
 * `/query/page` and `/body/tags/0` point at inputs. Any scalar may be a `Hole`, and binary content is a `FileValue`.
 * Values need not fit the schema.
 */
export type Inputs = JsonObject;

/** What a call sends that its inputs cannot say. */
export interface WireOverride {
  readonly method?: string;
  /** The Content-Type header, whatever the body's real form. Empty sends none. */
  readonly contentType?: string;
  /** Sent in place of the body input. */
  readonly rawBody?: string;
  /** Appended to the query as it is: already percent-encoded. */
  readonly rawQuery?: string;
  readonly accept?: string;
}

export interface Call {
  /** An operation's id. */
  readonly operation: string;
  /** The name of the user whose credentials are added when the call is sent. */
  readonly user?: string;
  readonly inputs: Inputs;
  /** Which of the body's media types to use; the first when absent. */
  readonly mediaType?: string;
  readonly override?: WireOverride;
}
