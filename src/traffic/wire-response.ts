import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { addHeader, type Header, type WireResponse } from '../http/exchange.ts';
import type { Message } from './message-reader.ts';

export function wireResponse(message: Message, complete: boolean, maxBodyBytes: number): WireResponse {
  const status = Number.parseInt(message.start[1] ?? '', 10);
  const headers = headersByName(message.headers);
  const body = Buffer.concat(message.body);
  const truncated = !complete || message.size > body.length;
  const coding = headers['content-encoding']?.toLowerCase() ?? '';
  if (!/^(br|deflate|(x-)?gzip)$/.test(coding) || body.length === 0) return { status, headers, body, truncated };
  try {
    // Unlike the client's streaming decoder, this keeps exchanges in order and leaves nothing pending at close.
    const decompress = coding === 'br' ? brotliDecompressSync : unzipSync;
    return { status, headers, body: decompress(body, { maxOutputLength: maxBodyBytes }), truncated };
  } catch {
    return { status, headers, body: Buffer.alloc(0), truncated: true };
  }
}

export function headersByName(headers: readonly Header[]): Record<string, string> {
  const byName: Record<string, string> = {};
  for (const [name, value] of headers) addHeader(byName, name, value);
  return byName;
}
