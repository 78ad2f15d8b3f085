import { gzipSync } from 'node:zlib';
import { nounsOf } from '../api/words.ts';
import { gif, jpeg, pdf, png, wav, zip } from './file-contents.ts';
import type { FileValue } from './file.ts';
import type { Random } from './random.ts';
import { base64, digits, oneOf, sentence, word } from './text.ts';

/** The hints are the words, beside the extension, that ask for this kind. */
type Kind = readonly [extension: string, mediaType: string, hints: string, (random: Random) => string | Buffer];

const color = (random: Random): [number, number, number] => [random.integer(0, 255), random.integer(0, 255), 128];

const KINDS: readonly Kind[] = [
  ['txt', 'text/plain', 'text plain log', (random) => `${sentence(random)}\n`],
  [
    'png',
    'image/png',
    'image img avatar photo picture logo icon thumbnail banner cover',
    (random) => png(color(random)),
  ],
  ['pdf', 'application/pdf', 'document doc invoice resume', (random) => pdf(sentence(random))],
  ['csv', 'text/csv', 'spreadsheet sheet table', (random) => `id,name\n1,${word(random)}\n2,${word(random)}\n`],
  ['json', 'application/json', 'config', (random) => `{"name":"${word(random)}"}\n`],
  ['zip', 'application/zip', 'archive bundle package', (random) => zip(`${word(random)}.txt`, sentence(random))],
  ['jpg', 'image/jpeg', 'jpeg', (random) => jpeg(word(random))],
  ['gif', 'image/gif', '', (random) => gif(color(random))],
  ['svg', 'image/svg+xml', '', () => '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"/>\n'],
  ['xml', 'application/xml', '', (random) => `<?xml version="1.0"?>\n<name>${word(random)}</name>\n`],
  ['yaml', 'application/yaml', 'yml', (random) => `name: ${word(random)}\n`],
  ['html', 'text/html', '', (random) => `<!doctype html>\n<title>${word(random)}</title>\n`],
  ['md', 'text/markdown', 'markdown readme', (random) => `# ${word(random)}\n\n${sentence(random)}\n`],
  ['gz', 'application/gzip', 'gzip', (random) => gzipSync(sentence(random))],
  ['wav', 'audio/wav', 'audio sound voice', (random) => wav(random.integer(80, 160))],
];

const BY_HINT = new Map(KINDS.flatMap((kind) => nounsOf(`${kind[0]} ${kind[2]}`).map((hint) => [hint, kind] as const)));
const commonKind = oneOf(KINDS.slice(0, 6));

/** A small well-formed file. The hint is a media type, an extension or an input's name. */
export function sampleFile(random: Random, hint = ''): FileValue {
  const [extension, mediaType, , content] =
    KINDS.find((kind) => kind[1] === hint) ??
    BY_HINT.get(nounsOf(hint).findLast((noun) => BY_HINT.has(noun)) ?? '') ??
    commonKind(random);
  return { $file: `${word(random)}${digits(random, 4)}.${extension}`, mediaType, base64: base64(content(random)) };
}
