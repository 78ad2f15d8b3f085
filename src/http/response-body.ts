import type { Json } from '../api/json.ts';
import { kindOf } from '../api/media-type.ts';
import type { WireResponse } from './exchange.ts';
import { tryJson } from './try-json.ts';

const utf8 = new TextDecoder();

export function responseText({ body }: WireResponse): string {
  return utf8.decode(body);
}

/** Undefined for a body that is incomplete, is not JSON, or is nested too deeply to walk. */
export function responseJson(response: WireResponse): Json | undefined {
  if (response.truncated) return undefined;
  const text = responseText(response);
  const mayBeJson = /^\s*[{[]/.test(text) || kindOf(response.headers['content-type'] ?? '') === 'json';
  return mayBeJson ? tryJson(text) : undefined;
}
