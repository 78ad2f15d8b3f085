import { crc32, deflateSync } from 'node:zlib';

type Color = readonly [red: number, green: number, blue: number];

const IMAGE_SIDE = 16;

/** Whole numbers of `size` bytes each. */
function packed(order: 'BE' | 'LE', size: number, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(size * values.length);
  values.forEach((value, index) => bytes[`writeUInt${order}`](value, index * size, size));
  return bytes;
}

function joined(...parts: (string | readonly number[] | Buffer)[]): Buffer {
  return Buffer.concat(
    parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : Buffer.from(part))),
  );
}

/** A square of one colour. */
export function png(color: Color): Buffer {
  const chunk = (type: string, data: Buffer): Buffer =>
    joined(packed('BE', 4, data.length), type, data, packed('BE', 4, crc32(joined(type, data))));
  const row = joined([0], Buffer.alloc(3 * IMAGE_SIDE, Buffer.from(color)));
  return joined(
    '\x89PNG\r\n\x1a\n',
    chunk('IHDR', joined(packed('BE', 4, IMAGE_SIDE, IMAGE_SIDE), [8, 2, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.alloc(row.length * IMAGE_SIDE, row))),
    chunk('IEND', Buffer.alloc(0)),
  );
}

/** One pixel. */
export function gif(color: Color): Buffer {
  const screen = joined(packed('LE', 2, 1, 1), [0x80, 0, 0], color, [0, 0, 0]);
  return joined('GIF89a', screen, ',', packed('LE', 2, 0, 0, 1, 1), [0, 2, 2, 0x44, 1, 0], ';');
}

/** One grey block, in which every coefficient is zero. */
export function jpeg(comment: string): Buffer {
  const segment = (marker: number, data: Buffer): Buffer =>
    joined([0xff, marker], packed('BE', 2, data.length + 2), data);
  const oneCodeTable = (kind: number): Buffer => segment(0xc4, joined([kind, 1], Buffer.alloc(16)));
  return joined(
    [0xff, 0xd8],
    segment(0xe0, joined('JFIF\0', [1, 1, 0], packed('BE', 2, 1, 1, 0))),
    segment(0xfe, joined(comment)),
    segment(0xdb, joined([0], Buffer.alloc(64, 1))),
    segment(0xc0, joined([8], packed('BE', 2, 8, 8), [1, 1, 0x11, 0])),
    oneCodeTable(0x00),
    oneCodeTable(0x10),
    segment(0xda, joined([1, 1, 0, 0, 63, 0])),
    [0x3f, 0xff, 0xd9],
  );
}

/** One page with one line of text. */
export function pdf(line: string): string {
  const stream = `BT /F1 12 Tf 20 100 Td (${line}) Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 200] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  let body = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
}

/** An archive of one file, stored without compression. */
export function zip(name: string, text: string): Buffer {
  const firstOfJanuary1980 = 0x21;
  const entry = joined(
    packed('LE', 2, 10, 0, 0, 0, firstOfJanuary1980),
    packed('LE', 4, crc32(text), text.length, text.length),
    packed('LE', 2, name.length, 0),
  );
  const file = joined('PK\x03\x04', entry, name, text);
  const directory = joined('PK\x01\x02', [10, 0], entry, Buffer.alloc(14), name);
  const end = joined('PK\x05\x06', packed('LE', 2, 0, 0, 1, 1), packed('LE', 4, directory.length, file.length), [0, 0]);
  return joined(file, directory, end);
}

/** A moment of silence. */
export function wav(samples: number): Buffer {
  const format = joined(packed('LE', 2, 1, 1), packed('LE', 4, 8000, 16_000), packed('LE', 2, 2, 16));
  const chunk = (type: string, data: Buffer): Buffer => joined(type, packed('LE', 4, data.length), data);
  return chunk('RIFF', joined('WAVE', chunk('fmt ', format), chunk('data', Buffer.alloc(2 * samples))));
}
