import type { Transform } from 'node:stream';
import type { WireResponse } from '../exchange.ts';

/** Undoes the content codings, last first, keeping at most `maxBytes` of each result. */
export async function decompress(response: WireResponse, maxBytes: number): Promise<WireResponse> {
  const zlib = await import('node:zlib');
  let { body, truncated } = response;
  for (const coding of (response.headers['content-encoding'] ?? '').toLowerCase().split(',', 4).reverse()) {
    const name = coding.trim();
    if (!/^(br|deflate|(x-)?gzip)$/.test(name)) continue;
    const decoded = await drain(name === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip(), body, maxBytes);
    body = decoded.body;
    truncated ||= decoded.truncated;
  }
  return { ...response, body, truncated };
}

function drain(decoder: Transform, input: Buffer, maxBytes: number): Promise<Pick<WireResponse, 'body' | 'truncated'>> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (truncated: boolean): void => {
      decoder.destroy();
      resolve({ body: Buffer.concat(chunks, Math.min(size, maxBytes)), truncated });
    };
    decoder.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) finish(true);
    });
    decoder.on('end', () => finish(false));
    decoder.on('error', () => finish(true));
    decoder.end(input);
  });
}
