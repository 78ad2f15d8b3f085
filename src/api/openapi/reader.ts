import type { Json } from '../json.ts';
import { Parts } from '../json-schema/parts.ts';
import { entriesAt, fieldsOf, type Place, type Report, textOf } from '../json-schema/place.ts';
import { brokenReference, References } from '../json-schema/references.ts';
import { type Notes, SchemaGraph } from '../json-schema/schema-graph.ts';
import type { Problem } from '../operation.ts';
import { versionOf } from './version.ts';

/** Thrown when no request can be made for the operation being read. */
export class UnusableOperation extends Error {
  readonly where: string;

  constructor(where: string, message: string) {
    super(message);
    this.where = where;
  }
}

/** What every step of reading one document needs. */
export class Reader {
  readonly root: Place;
  readonly isSwagger: boolean;
  readonly references: References;
  readonly schemas: SchemaGraph;
  readonly problems: Problem[] = [];
  readonly #reported = new Set<string>();

  constructor(document: Json) {
    const version = versionOf(document);
    this.root = { json: document, where: '#' };
    this.isSwagger = version === '2.0';
    this.references = new References(document, this.report);
    this.schemas = new SchemaGraph(new Parts(this.references, this.report, version >= '3.1'));
  }

  readonly report: Report = (where, message) => {
    const key = `${where}\n${message}`;
    if (this.#reported.has(key)) return;
    this.#reported.add(key);
    this.problems.push({ where, message });
  };

  /** Notes that a problem cost an operation, in place of the plain note of it. */
  skip(id: string, where: string, message: string): void {
    const noted = this.problems.findIndex((one) => one.where === where && one.message === message && !one.skipped);
    if (noted >= 0) this.problems.splice(noted, 1);
    this.problems.push({ where, message, skipped: id });
  }

  /** Follows the references to something that a request cannot do without. */
  needed(place: Place): Place {
    const target = this.references.follow(place);
    if (target) return target;
    throw new UnusableOperation(place.where, brokenReference(place));
  }

  /** The description and examples of a parameter, a header or a media type. */
  notesOf(place: Place): Notes {
    const fields = fieldsOf(place);
    const named = entriesAt(place, 'examples').map(([, entry]) => {
      const example = fieldsOf(this.references.follow(entry) ?? entry);
      return example.dataValue === undefined ? example.value : example.dataValue;
    });
    const listed = Array.isArray(fields.examples) ? fields.examples : [];
    return {
      description: textOf(fields.description),
      examples: [fields.example, fields['x-example'], ...named, ...listed].filter((example) => example !== undefined),
    };
  }
}
