import { nounsOf, singular } from '../../api/words.ts';
import { COMMERCE } from './commerce.ts';
import { COMPUTING } from './computing.ts';
import { CONTENT } from './content.ts';
import { PEOPLE } from './people.ts';
import { PLACES } from './places.ts';
import { TIMES } from './times.ts';
import type { Topics } from './topic.ts';

type Topic = Topics[string];

/** These say less than the word before them does: `countryCode` is first of all a country. */
const VAGUE = new Set(['name', 'code', 'number', 'num', 'value', 'text', 'data', 'at', 'to', 'from', 'min', 'max']);
const LONGEST_NAME = 3;

const BY_NAME = new Map<string, Topic[]>();
for (const topics of [PEOPLE, PLACES, COMMERCE, COMPUTING, CONTENT, TIMES]) {
  for (const [names, topic] of Object.entries(topics)) {
    for (const name of names.split(' ').map(singular)) BY_NAME.set(name, [...(BY_NAME.get(name) ?? []), topic]);
  }
}

/** The topics that a name or phrase mentions. Its last words come first, since they say what the thing is. */
export function topicsIn(text: string): Topic[] {
  const nouns = nounsOf(text);
  const clear: Topic[] = [];
  const vague: Topic[] = [];
  for (let end = nouns.length; end > 0; end--) {
    for (let start = Math.max(0, end - LONGEST_NAME); start < end; start++) {
      const name = nouns.slice(start, end).join('');
      const topics = BY_NAME.get(name) ?? BY_NAME.get(name.replace(/\d+$/, ''));
      if (!topics) continue;
      (VAGUE.has(name) ? vague : clear).push(...topics);
      end = start + 1;
    }
  }
  return [...clear, ...vague];
}
