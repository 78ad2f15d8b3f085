import type { Endpoint } from '../api/endpoints.ts';
import { isObject, type Json } from '../api/json.ts';
import type { Visit } from '../scenario/visit.ts';
import { errorMessage } from '../traffic/error-message.ts';

const MOST_PER_OPERATION = 80;

/** Tells whether an answer is new for its operation, in status, shape or error. */
export class Novelty {
  readonly #seen = new Map<Endpoint, Set<string>>();

  isNew(visit: Visit): boolean {
    const seen = this.#seen.get(visit.endpoint) ?? new Set();
    this.#seen.set(visit.endpoint, seen);
    const { response } = visit.exchange;
    // A full set still admits a status that it lacks.
    const detail =
      seen.size >= MOST_PER_OPERATION || !response
        ? ''
        : visit.succeeded
          ? shapeOf(visit.json, 0)
          : gistOf(errorMessage(response));
    return seen.size < seen.add(`${visit.status} ${detail}`).size;
  }
}

/** The first words, without anything that looks like an echo. */
function gistOf(message: string): string {
  return message
    .slice(0, 120)
    .replace(/(["'`]).*?(\1|$)|\S*[^a-zA-Z\s.,:_]\S*|\b[a-z]{10}\b/g, '')
    .split(/\s+/, 7)
    .join(' ');
}

function shapeOf(value: Json | undefined, depth: number): number {
  if (Array.isArray(value)) return value.length === 0 ? 1 : 2 + shapeOf(value[0], depth);
  if (!isObject(value)) return 0;
  let shape = 3;
  for (const key in value) {
    const child = value[key];
    shape = (shape * 31 + key.length + (depth < 1 && typeof child === 'object' ? shapeOf(child, depth + 1) : 0)) | 0;
  }
  return shape;
}
