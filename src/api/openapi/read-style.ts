import type { JsonObject } from '../json.ts';
import { isTrue, textOf } from '../json-schema/place.ts';
import type { ParameterLocation, Style } from '../operation.ts';

/** The default comes first. */
const STYLES: Record<ParameterLocation, readonly [Style, ...Style[]]> = {
  path: ['simple', 'label', 'matrix'],
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'tabDelimited', 'deepObject'],
  header: ['simple'],
  cookie: ['form', 'cookie'],
};

const COLLECTION_STYLES = new Map<string, Style>([
  ['ssv', 'spaceDelimited'],
  ['tsv', 'tabDelimited'],
  ['pipes', 'pipeDelimited'],
]);

/** How a parameter or a form field is written. A style that its location does not have gives way to the default. */
export function readStyle(
  fields: JsonObject,
  location: ParameterLocation,
  isSwagger: boolean,
): { style: Style; explode: boolean } {
  const [usual] = STYLES[location];
  const collection = textOf(fields.collectionFormat) ?? (isSwagger && fields.type === 'array' ? 'csv' : undefined);
  if (collection !== undefined) {
    return { style: COLLECTION_STYLES.get(collection) ?? usual, explode: collection === 'multi' && usual === 'form' };
  }
  const style = STYLES[location].find((known) => known === fields.style) ?? usual;
  const explodes = style === 'form' || style === 'cookie' || style === 'deepObject';
  return { style, explode: isTrue(fields.explode ?? explodes) };
}
