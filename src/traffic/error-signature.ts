import type { Exchange } from '../http/exchange.ts';
import { errorText } from './error-text.ts';
import { stableWords } from './stable-words.ts';
import { describeTrace, findStackTrace } from './stack-trace.ts';

export interface ErrorSignature {
  /** The same for two answers with one cause, as far as their bodies show it. Empty for a mute body. */
  readonly text: string;
  /** The answer says nothing about the cause. */
  readonly mute: boolean;
}

const TOP_FRAMES = 3;

/** A message made of these words alone only says that something failed. */
const STOCK_WORDS = new Set(
  `admin administrator again an and apache application are as at available back bad been but by check code complete
  condition configured contact could developers either encountered err error exception explicit failed failure fallback false for
  from fulfilling gateway gmt handle happened has have home http id if in information informed internal is issue it jetty
  later log logged logs mapping message more nginx no none not null occured occurred of oops or our overloaded owner
  page persists please powered prevented problem process processing programmatic re reason reference report request
  seeing server service so something sorry status support that the there this to tomcat try type unable unavailable unexpected
  unhandled unknown alerted apologies contacted end engineers fix looking moment notified on shortly side soon team temporarily uri utc view was we went while whitelabel wrong you your`.split(
    /\s+/,
  ),
);

export function errorSignature({ request, response, failure }: Exchange): ErrorSignature {
  if (response === undefined) return { text: failure?.kind ?? '', mute: true };
  const { message, trace } = errorText(response);
  const stackTrace = findStackTrace(trace) ?? findStackTrace(`${message}\n${trace}`);
  if (stackTrace !== undefined) return { text: describeTrace(stackTrace, TOP_FRAMES), mute: false };
  const words = stableWords(message, request);
  const mute = words.every((word) => STOCK_WORDS.has(word.toLowerCase()));
  return { text: mute ? '' : words.join(' '), mute };
}
