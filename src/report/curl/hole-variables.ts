import type { Json, Scalar } from '../../api/json.ts';
import { valueAt } from '../../api/pointer.ts';
import { type Encoding, encodeScalar } from '../../http/encoding.ts';
import type { Slot } from '../../http/template.ts';
import { type Fresh, type Hole, isHole } from '../../values/hole.ts';
import { jqCommand } from './jq-command.ts';
import type { Piece } from './shell-text.ts';

export interface StepValues {
  /** The values that the holes had in the run. */
  readonly holes: ReadonlyMap<Hole, Scalar>;
  /** The call's inputs with their holes still in, for later steps that refer to them. */
  readonly inputs?: Json;
}

/** A command that prints a value. A variable could not hold it, as the shell drops NULs and final newlines. */
export interface Printed {
  readonly command: string;
}

/** Stands for the new characters while the text around them is encoded. No encoding changes letters. */
const MARK = 'FreshCharactersGoHere';
// No digit is 0, so that the text is a number too.
const CHARACTERS = { lower: 'a-z', upper: 'A-Z', digits: '1-9', integer: '1-9', hex: '0-9a-f' };
const NEW_UUID = String.raw`od -An -N16 -tx1 /dev/urandom | tr -d ' \n' | sed -E 's/(.{8})(.{4}).(.{3}).(.{3})/\1-\2-4\3-8\4-/'`;

export function responseVariable(step: number): string {
  return `response${step + 1}`;
}

/** Turns holes into shell variables, each set once before its first use. */
export class HoleVariables {
  /** The steps whose responses are read. */
  readonly captured = new Set<number>();
  readonly #steps: readonly StepValues[];
  readonly #names = new Map<string, string>();
  readonly #assignments: string[] = [];

  constructor(steps: readonly StepValues[]) {
    this.#steps = steps;
  }

  /** The lines that must run before the pieces given out since the last call. */
  takeAssignments(): string[] {
    return this.#assignments.splice(0);
  }

  piecesFor({ hole, encodings }: Slot, step: number): (Piece | Printed)[] {
    const seen = this.#steps[step]?.holes.get(hole) ?? null;
    const origin = this.#originOf(hole, step);
    if (origin === undefined) return [encodeScalar(seen, encodings)];
    if (origin.hole.$hole === 'fresh') {
      const identity = String(this.#steps[origin.step]?.holes.get(origin.hole) ?? seen);
      return this.#freshPieces(origin.hole, identity, typeof seen === 'string' ? encodings : []);
    }
    this.captured.add(origin.hole.step);
    const command = jqCommand(origin.hole, responseVariable(origin.hole.step), encodings, seen);
    if (encodings.length === 0) return [{ command }];
    // An id that is missing must stop the request: without it, the path names the whole collection.
    const guard = encodings.includes('segment') ? ':?' : '';
    return [{ expansion: `\${${this.#variable('value', command, command)}${guard}}` }];
  }

  /** Follows references to earlier inputs. Undefined when they end at a literal, which is the same on every paste. */
  #originOf(hole: Hole, step: number): { hole: Hole; step: number } | undefined {
    if (hole.$hole === 'fresh' || hole.from !== 'request') return { hole, step };
    const input = valueAt(this.#steps[hole.step]?.inputs, hole.pointer);
    return isHole(input) && hole.step < step ? this.#originOf(input, hole.step) : undefined;
  }

  #freshPieces({ alphabet, length, prefix, suffix }: Fresh, identity: string, encodings: readonly Encoding[]): Piece[] {
    const command =
      alphabet === 'uuid' ? NEW_UUID : `LC_ALL=C tr -dc ${CHARACTERS[alphabet]} </dev/urandom | head -c ${length}`;
    const name = this.#variable('fresh', `${command} ${identity}`, command);
    const [before = '', after = ''] = encodeScalar(
      alphabet === 'integer' ? MARK : prefix + MARK + suffix,
      encodings,
    ).split(MARK);
    return [before, { expansion: `\${${name}}` }, after];
  }

  #variable(stem: string, key: string, command: string): string {
    let name = this.#names.get(key);
    if (name === undefined) {
      name = `${stem}${this.#names.size + 1}`;
      this.#names.set(key, name);
      this.#assignments.push(`${name}=$(${command})`);
    }
    return name;
  }
}
