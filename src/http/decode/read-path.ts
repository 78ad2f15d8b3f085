import { type Json, type JsonObject, setProperty } from '../../api/json.ts';
import type { Parameter } from '../../api/operation.ts';
import { childOf, childPointer } from '../../api/pointer.ts';
import { type Layout, SIMPLE } from '../layout.ts';
import { FieldReader } from './field-reader.ts';
import { splitFields } from './fields.ts';
import type { Notes } from './notes.ts';
import { readStyled } from './read-styled.ts';
import { percentDecode } from './read-text.ts';

/** They differ where placeholders share a segment, as routers do. */
const patterns = new WeakMap<Layout, { readonly greedy: RegExp; readonly lazy?: RegExp }>();

/** Reads a target that has no base path. Undefined when it is not the operation's. */
export function readPath(
  layout: Layout,
  target: string,
  notes: Notes,
): { path: JsonObject; query: string } | undefined {
  let pattern = patterns.get(layout);
  if (pattern === undefined) {
    const shared = layout.path.slice(1, -1).some((piece, index) => index % 2 === 1 && !piece.includes('/'));
    pattern = { greedy: patternOf(layout, '([^/?]*)'), lazy: shared ? patternOf(layout, '([^/?]*?)') : undefined };
    patterns.set(layout, pattern);
  }
  const match = pattern.greedy.exec(target);
  if (match === null) return undefined;
  if (pattern.lazy?.exec(target)?.some((text, index) => text !== match[index])) notes.doubts.push('/path');

  const path: JsonObject = {};
  for (let index = 1; index < layout.path.length; index += 2) {
    const name = layout.path[index] ?? '';
    setProperty(path, name, readSegment(match[(index + 1) / 2] ?? '', name, layout.parameters.path.get(name), notes));
  }
  return { path, query: match.at(-1) ?? '' };
}

function patternOf({ path }: Layout, placeholder: string): RegExp {
  const pieces = path.map((piece, index) => (index % 2 === 1 ? placeholder : piece.replace(/\W/g, '\\$&')));
  return new RegExp(`^${pieces.join('')}(?:[?](.*))?$`);
}

function readSegment(raw: string, name: string, parameter: Parameter | undefined, notes: Notes): Json {
  const at = childPointer('/path', name);
  // A server that decodes before it routes takes this request for another.
  if (/%2F|%5C/i.test(raw)) notes.doubts.push('');
  if (parameter?.style === 'matrix' && raw.startsWith(';')) {
    const fields = splitFields(raw, ';', percentDecode, at, notes);
    const value = childOf(
      new FieldReader(fields, percentDecode, '/path', notes).read(new Map([[name, parameter]])),
      name,
    );
    if (value !== undefined) return value;
  }
  const labelled = parameter?.style === 'label' && raw.startsWith('.');
  if (!labelled && (parameter?.style === 'label' || parameter?.style === 'matrix')) notes.doubts.push(at);
  return readStyled(labelled ? raw.slice(1) : raw, parameter ?? SIMPLE, percentDecode, at, notes);
}
