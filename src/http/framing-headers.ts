/** The headers that the connection sets for itself, in lower case. Another value would break the message. */
export const FRAMING_HEADERS: ReadonlySet<string> = new Set([
  'connection',
  'content-length',
  'expect',
  'keep-alive',
  'transfer-encoding',
  'upgrade',
]);

/** Whether an input may set this header. A call chooses its media types through its override. */
export function isInputHeader(name: string): boolean {
  const lower = name.toLowerCase();
  return !FRAMING_HEADERS.has(lower) && !['', 'host', 'accept', 'content-type'].includes(lower);
}
