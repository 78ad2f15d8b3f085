import { createContext, Script } from 'node:vm';
import { lazy } from '../lazy.ts';

const TIME_LIMIT_MS = 50;
/** No backtracking over so few characters takes long. */
const SHORT_TEXT = 16;
const LONG_TEXT = 2000;
/** A repeated group can make backtracking exponential. Without one, only long texts take long. */
const REPEATED_GROUP = /\)(?:[*+]|\{\d+,\d*\}|\{\d{2,}\})/;
/** A group such as `(-[a-z]+)` or `(\w+\.)`: one repeated set, with a separator on either side. */
const SEPARATED_GROUP =
  /(?<!\\)\((?:\?:)?([-_ ,:]|\\[./]|\\x2d)?(\[(?:\\.|[^\]\\])+\]|\\[dw])[*+]([-_ ,:]|\\[./]|\\x2d)?\)/g;

const sandbox = lazy(() => ({ context: createContext({}), script: new Script('pattern.test(text)') }));

/** A test of a pattern that cannot stall the run. A text that takes too long to judge is given the benefit of doubt. */
export function matchesInTime(pattern: RegExp): (text: string) => boolean {
  const safeLength = mayExplode(pattern) ? SHORT_TEXT : LONG_TEXT;
  let hopelessLength = Infinity;
  return (text) => {
    if (text.length <= safeLength) return pattern.test(text);
    if (text.length >= hopelessLength) return true;
    const { context, script } = sandbox();
    try {
      return script.runInContext(Object.assign(context, { pattern, text }), { timeout: TIME_LIMIT_MS }) === true;
    } catch {
      hopelessLength = text.length;
      return true;
    }
  };
}

function mayExplode({ source, flags }: RegExp): boolean {
  const rest = source.replace(SEPARATED_GROUP, (group, before?: string, set?: string, after?: string) => {
    const separator = (before ?? after)?.replace('\\x2d', '-').at(-1);
    // A separator that the set lacks leaves one way to split the text.
    return separator !== undefined && !new RegExp(set ?? '', flags).test(separator) ? 'x' : group;
  });
  return REPEATED_GROUP.test(rest);
}
