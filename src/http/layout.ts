import { kindOf } from '../api/media-type.ts';
import type { FieldEncoding, Operation, Parameter, ParameterLocation, Style } from '../api/operation.ts';
import { percentEncode } from './encoding.ts';

/** How one named value is written: a parameter, or a field of a form. */
export type Styling = Pick<Parameter, 'style' | 'explode' | 'mediaType' | 'wholeQuery'>;

/** What writing and reading an operation's requests have in common. */
export interface Layout {
  /** Literal text at the even places, and the names of placeholders between. */
  readonly path: readonly string[];
  readonly parameters: Readonly<Record<ParameterLocation, ReadonlyMap<string, Parameter>>>;
}

export const SIMPLE: Styling = { style: 'simple', explode: false };
export const EXPLODED_FORM: Styling = { style: 'form', explode: true };
/** How deeply the `deepObject` style nests names. Anything deeper is JSON. */
export const MAX_BRACKETS = 8;

const DELIMITERS: Partial<Record<Style, string>> = { spaceDelimited: ' ', pipeDelimited: '|', tabDelimited: '\t' };
const layouts = new WeakMap<Operation, Layout>();

export function layoutOf(operation: Operation): Layout {
  let layout = layouts.get(operation);
  if (layout === undefined) layouts.set(operation, (layout = buildLayout(operation)));
  return layout;
}

function buildLayout(operation: Operation): Layout {
  const at = (location: ParameterLocation): Map<string, Parameter> =>
    new Map(operation.parameters.filter((each) => each.in === location).map((each) => [each.name, each]));
  return {
    path: operation.path
      .split(/\{([^{}]+)\}/)
      .map((piece, index) => (index % 2 === 1 ? piece : piece.replace(/[^!-~]+|["<>\\^`{|}]/g, percentEncode))),
    parameters: { path: at('path'), query: at('query'), header: at('header'), cookie: at('cookie') },
  };
}

/** What stands between the items of a list that is written as one text. */
export function delimiterOf({ style, explode }: Styling): string {
  return style === 'label' && explode ? '.' : (DELIMITERS[style] ?? ',');
}

/** Undefined for a field with no stated form: each item of a list is then a field, and an object is JSON. */
export function fieldStyling(encoding: FieldEncoding | undefined): Styling | undefined {
  if (encoding?.style !== undefined || encoding?.explode !== undefined) {
    const style = encoding.style ?? 'form';
    return { style, explode: encoding.explode ?? style === 'form' };
  }
  const mediaType = encoding?.contentType;
  return mediaType !== undefined && kindOf(mediaType) === 'json' ? { ...EXPLODED_FORM, mediaType } : undefined;
}
