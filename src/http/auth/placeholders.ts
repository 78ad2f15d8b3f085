import type { FreshValues } from '../../values/fresh-values.ts';
import type { CreationConfig } from './user-config.ts';

const USUAL_LENGTH = 10;

/** Draws one value for each generator, and gives a function that puts them in a text. */
export function placeholderFiller(
  generators: CreationConfig['generators'],
  fresh: FreshValues,
): (text: string) => string {
  const values = generators.map(({ placeHolder, minLength = 0, maxLength = Infinity, prefix, postfix }) => {
    const fixed = prefix.length + postfix.length;
    const length = Math.min(Math.max(USUAL_LENGTH, minLength - fixed), maxLength - fixed);
    const value = fresh.next({ $hole: 'fresh', alphabet: 'lower', length, prefix, suffix: postfix });
    return [placeHolder, String(value)] as const;
  });
  return (text) => values.reduce((filled, [mark, value]) => filled.replaceAll(mark, () => value), text);
}
