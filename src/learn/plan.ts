import type { Json } from '../api/json.ts';
import type { Field } from './field.ts';
import type { Source } from './sources.ts';

export interface Choice {
  /** For a leaf. */
  readonly source?: Source;
  /** What the source drew, where it draws. */
  readonly value?: Json;
}

/** The choices behind a call. Unlike the call, they hold in any scenario. */
export interface Plan {
  readonly root: Field;
  readonly mediaType: string | undefined;
  /** Has exactly the fields that are sent. */
  readonly choices: ReadonlyMap<Field, Choice>;
}
