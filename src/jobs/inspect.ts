import { isUtf8 } from 'node:buffer';
import { discoverProblems } from '../api/discover-problems.ts';
import { type Endpoint, Endpoints } from '../api/endpoints.ts';
import type { Problem } from '../api/operation.ts';
import type { Role } from '../api/roles.ts';
import type { Header } from '../http/exchange.ts';
import { Knowledge } from '../learn/knowledge.ts';
import type { Link } from '../learn/links.ts';
import { sampleRequest } from '../learn/sample-request.ts';
import { load } from './load.ts';
import type { ConnectionOptions } from './settings.ts';

export interface InspectOptions extends ConnectionOptions {
  /** The path or URL of an OpenAPI document. */
  readonly schema: string;
}

export interface Sample {
  readonly method: string;
  /** Without the base path. */
  readonly target: string;
  readonly headers: readonly Header[];
  readonly body?: string;
  /** In place of a body that is not UTF-8 text. */
  readonly bodyBase64?: string;
}

/** The likeliest source of an input. A run tries others too, and keeps what works. */
export interface InferredLink {
  /** Such as `/path/id` or `/body/owner`. */
  readonly input: string;
  readonly operation: string;
  readonly from: 'request' | 'response' | 'location';
  readonly pointer: string;
}

export interface Inspection {
  readonly title: string;
  readonly servers: readonly string[];
  readonly operations: readonly {
    readonly id: string;
    /** Absent for a broken operation. */
    readonly role?: Role;
    /** A valid request, or null when a problem says why there is none. */
    readonly sample: Sample | null;
    readonly links: readonly InferredLink[];
  }[];
  readonly problems: readonly Problem[];
}

/** Below this score, a link is a guess that is not worth showing. */
const LIKELY = 0.3;

/** What was understood of a schema. Calls no operation. */
export async function inspect(options: InspectOptions): Promise<Inspection> {
  const api = await load(options.schema, options);
  discoverProblems(api);
  const endpoints = new Endpoints(api.operations);
  const knowledge = new Knowledge(endpoints.all);
  const problems: Problem[] = [];
  const operations = endpoints.all.map((endpoint) => {
    const { operation, role } = endpoint;
    const request = sampleRequest(operation);
    if ('obstacle' in request)
      problems.push({ where: operation.where, message: `${operation.id} has no valid sample: ${request.obstacle}` });
    const { body, ...head } = 'obstacle' in request ? { body: undefined } : request;
    const content =
      Buffer.isBuffer(body) && !isUtf8(body) ? { bodyBase64: body.toString('base64') } : { body: body?.toString() };
    return {
      id: operation.id,
      role,
      sample: 'method' in head ? { ...head, ...content } : null,
      links: linksOf(endpoint, knowledge),
    };
  });
  const broken = api.problems.flatMap(({ skipped }) => (skipped ? { id: skipped, sample: null, links: [] } : []));
  return {
    title: api.title,
    servers: api.servers,
    operations: [...operations, ...broken],
    problems: [...api.problems, ...problems],
  };
}

function linksOf(endpoint: Endpoint, knowledge: Knowledge): InferredLink[] {
  const shown = (inputs: readonly string[], link: Link | undefined, least: number): InferredLink[] =>
    inputs.flatMap((input, index) => {
      const output = link?.outputs[index];
      return link && output && link.score >= least
        ? { input, operation: link.producer.operation.id, from: output.from, pointer: output.pointer }
        : [];
    });
  const { stops, parameters } = endpoint.route;
  const inPath = stops.flatMap(({ resource, start, end }) => {
    const best = knowledge.waysTo(resource).find(({ link }) => link)?.link;
    return shown(
      parameters.slice(start, end).map(({ name }) => `/path/${name}`),
      best,
      LIKELY / 3,
    );
  });
  const fields = knowledge.profileOf(endpoint).forms[0]?.root.descendants(60) ?? [];
  const others = fields.filter((field) => field.kind === 'leaf' && !field.isInPath);
  return [
    ...inPath,
    ...others.flatMap((field) => shown([field.pointer], knowledge.linker.forField(endpoint, field)[0], LIKELY)),
  ];
}
