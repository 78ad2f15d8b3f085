import { crc32, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Random } from '../../src/values/random.ts';
import { sampleFile } from '../../src/values/sample-files.ts';

const bytesOf = (hint) => Buffer.from(sampleFile(new Random(1), hint).base64, 'base64');

test.each([
  ['image/jpeg', 'image/jpeg', 'jpg'],
  ['image/*', 'image/png', 'png'],
  ['text/csv', 'text/csv', 'csv'],
  ['.PDF', 'application/pdf', 'pdf'],
  ['userAvatarFile', 'image/png', 'png'],
  ['archives', 'application/zip', 'zip'],
])('the hint %s gives %s', (hint, mediaType, extension) => {
  const file = sampleFile(new Random(1), hint);
  expect([file.mediaType, file.$file.split('.')[1]]).toEqual([mediaType, extension]);
});

test('a PNG has right checksums and as many pixels as its header says', () => {
  const bytes = bytesOf('png');
  const chunks = {};
  for (let at = 8, end; at < bytes.length; at = end + 4) {
    end = at + 8 + bytes.readUInt32BE(at);
    expect(bytes.readUInt32BE(end)).toBe(crc32(bytes.subarray(at + 4, end)));
    chunks[bytes.toString('latin1', at + 4, at + 8)] = bytes.subarray(at + 8, end);
  }
  expect(Object.keys(chunks)).toEqual(['IHDR', 'IDAT', 'IEND']);
  expect(inflateSync(chunks.IDAT).length).toBe((chunks.IHDR.readUInt32BE(0) * 3 + 1) * chunks.IHDR.readUInt32BE(4));
});

test("a PDF's table points at its objects", () => {
  const text = bytesOf('pdf').toString();
  const table = text.slice(Number(/startxref\n(\d+)/.exec(text)[1]));
  const starts = [...table.matchAll(/(\d{10}) 00000 n/g)].map(([, offset]) => text.slice(+offset, +offset + 7));
  expect(table).toMatch(/^xref/);
  expect(starts).toEqual(['1 0 obj', '2 0 obj', '3 0 obj', '4 0 obj', '5 0 obj']);
});

test("a zip's directory describes its file", () => {
  const bytes = bytesOf('zip');
  const directory = bytes.readUInt32LE(bytes.length - 6);
  const content = bytes.subarray(30 + bytes.readUInt16LE(26), directory);
  expect(bytes.toString('latin1', directory, directory + 4)).toBe('PK\x01\x02');
  expect([16, 24].map((at) => bytes.readUInt32LE(directory + at))).toEqual([crc32(content), content.length]);
});
