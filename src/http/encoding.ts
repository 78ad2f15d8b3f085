import type { Scalar } from '../api/json.ts';

/**
 * How a value is written in its place. `json` prints it as JSON, and the others escape its text. `segment` is
 * `percent` for a path, where text that would change the route gives way to a stand-in.
 */
export type Encoding = 'json' | 'percent' | 'segment' | 'header' | 'cookie' | 'xml';

const UNRESERVED = /^[\w.~-]*$/;
const XML_ENTITIES: Readonly<Record<string, string>> = {
  '<': '&lt;',
  '>': '&gt;',
  '&': '&amp;',
  '"': '&quot;',
  "'": '&apos;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};

export function percentEncode(text: string): string {
  // A lone surrogate has no UTF-8 form, and would make encodeURIComponent throw.
  return UNRESERVED.test(text) ? text : encodeURIComponent(text.replace(/\p{Surrogate}/gu, '\ufffd'));
}

/** Servers merge empty segments and resolve dot segments, even percent-encoded ones. */
export function safeSegment(text: string): string {
  return text === '' || text === '.' || text === '..' ? '_' : text;
}

/** Escapes only what a request line cannot hold, for text that is already in a URL's form. */
export function escapeTarget(text: string): string {
  return text.replace(/[^!-~]+|#/g, percentEncode);
}

export function escapeToken(text: string): string {
  return percentEncode(text).replaceAll('(', '%28').replaceAll(')', '%29');
}

const ESCAPES: Readonly<Record<Encoding, (text: string) => string>> = {
  json: (text) => JSON.stringify(text),
  percent: percentEncode,
  segment: (text) => safeSegment(percentEncode(text)),
  header: (text) => text.replace(/[^ -~]+/g, percentEncode).trim(),
  cookie: (text) => text.replace(/[^!-:<-~]+/g, percentEncode),
  // XML has no way to write the other control characters.
  xml: (text) => text.replace(/[<>&"'\0-\x1f\ufffe\uffff]/g, (character) => XML_ENTITIES[character] ?? '\ufffd'),
};

/** Applies the encodings in order. Outside JSON, null is empty text. */
export function encodeScalar(value: Scalar, encodings: readonly Encoding[]): string {
  let encoded = value;
  for (const encoding of encodings) {
    if (encoding !== 'json' || typeof encoded === 'string') encoded = ESCAPES[encoding](String(encoded ?? ''));
    else encoded = typeof encoded === 'bigint' ? String(encoded) : JSON.stringify(encoded);
  }
  return String(encoded ?? '');
}
