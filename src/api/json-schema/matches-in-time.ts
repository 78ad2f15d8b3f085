import { createContext, Script } from 'node:vm';
import { lazy } from './lazy.ts';

const TIME_LIMIT_MS = 50;
/** No backtracking over so few characters takes long. */
const SHORT_TEXT = 16;
const LONG_TEXT = 2000;
/** A repeated group, which can make backtracking exponential. Without one, only long texts take long. */
const REPEATED_GROUP = /\)(?:[*+]|\{\d+,\d*\}|\{\d{2,}\})/;

const sandbox = lazy(() => ({ context: createContext({}), script: new Script('pattern.test(text)') }));

/** A test of a pattern that cannot stall the run. A text that takes too long to judge is given the benefit of doubt. */
export function matchesInTime(pattern: RegExp): (text: string) => boolean {
  const safeLength = REPEATED_GROUP.test(pattern.source) ? SHORT_TEXT : LONG_TEXT;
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
