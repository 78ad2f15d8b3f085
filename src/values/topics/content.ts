import type { Random } from '../random.ts';
import { sampleFile } from '../sample-files.ts';
import { ALPHABETS, base64, capitalized, digits, hex, oneOf, sentence, word, wordFrom } from '../text.ts';
import { between, type Topics } from './topic.ts';

const encodedText = (random: Random): string => base64(sentence(random));
const encodedImage = (random: Random): string => sampleFile(random, 'png').base64;

export const CONTENT: Topics = {
  'title subject headline heading caption label': {
    title: (random) => `${capitalized(word(random))} ${word(random)} ${word(random)}`,
  },
  'description desc summary comment note message msg text bio biography reason remark detail review question answer': {
    sentence,
    paragraph: (random) => `${sentence(random)}. ${sentence(random)}, and it is ${word(random)}.`,
  },
  'content body data': { sentence, base64: encodedText },
  'base64 byte blob': { base64: encodedText },
  'markdown readme': { markdown: (random) => `# ${word(random)}\n\n- **${sentence(random)}**\n` },
  'html template': { html: (random) => `<p>${sentence(random)}</p>` },
  'image img avatar photo picture logo icon thumbnail banner': {
    'base64-png': encodedImage,
    'image-url': (random) => `https://example.com/${word(random)}.png`,
    'data-url': (random) => `data:image/png;base64,${encodedImage(random)}`,
  },
  'slug alias namespace': { slug: (random) => `${word(random)}-${digits(random, 4)}` },
  'tag category topic keyword genre': { word },
  'color colour background': {
    'hash-color': (random) => `#${hex(random, 6)}`,
    'bare-color': (random) => hex(random, 6),
    'color-name': wordFrom('red green blue black white'),
  },
  'emoji reaction': { reaction: wordFrom('+1 heart laugh rocket'), emoji: wordFrom('👍 🎉') },
  'status state': {
    status: wordFrom('active open closed pending enabled draft published completed all'),
    'status-upper': wordFrom('ACTIVE OPEN CLOSED PENDING NEW COMPLETED'),
  },
  visibility: { visibility: wordFrom('public private') },
  theme: { theme: wordFrom('light dark') },
  'enabled active flag boolean': { flag: wordFrom('true false'), bit: between(0, 1) },
  'q query search term filter prefix': { letter: (random) => random.pick(ALPHABETS.lower) ?? '', word },
  'page pagenumber pageno pagenum pageindex': { 'first-page': () => 1, page: between(0, 2) },
  'limit size pagesize perpage top take max maxresult first last': { 'page-size': oneOf([5, 10, 20, 30]) },
  'offset skip start startindex index position from min': { 'no-offset': () => 0, offset: between(1, 3) },
  'sort sortby orderby sortfield sortkey groupby field column property': {
    field: wordFrom('id name title created createdAt created_at'),
    'field-and-direction': wordFrom('id,asc name,desc -id name:asc'),
  },
  'order direction sortorder sortdir sortdirection sort': {
    direction: wordFrom('asc desc'),
    'direction-upper': wordFrom('ASC DESC'),
    rank: between(1, 5),
  },
};
