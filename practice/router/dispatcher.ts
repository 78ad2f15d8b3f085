import type { IncomingMessage } from 'node:http';
import { messageOf } from '../../src/api/usage-error.ts';
import { decodeBody } from './body.ts';
import { openApiDocument } from './document.ts';
import { typedFields } from './fields.ts';
import { type Match, routeMatcher } from './matcher.ts';
import { errorBody, Refusal, refuse } from './refusal.ts';
import type { Reply } from './reply.ts';
import type { Api, Call, Route, Upload } from './route.ts';
import { validate } from './validate.ts';

export const DOCUMENT_PATH = '/openapi.json';

type Inputs = Omit<Call, 'serial' | 'planted'>;

/** Turns a request into its reply, whatever goes wrong on the way. */
export class Dispatcher {
  private readonly match: (method: string, pathname: string) => Match;
  private readonly document: string;
  private requests = 0;

  constructor(
    private readonly api: Api,
    private readonly correct: boolean,
    private readonly log: (entry: string) => void,
  ) {
    this.match = routeMatcher(api);
    this.document = JSON.stringify(openApiDocument(api));
  }

  async answer(request: IncomingMessage, bytes: Buffer | undefined): Promise<Reply> {
    const { method = '', url = '' } = request;
    const [pathname = ''] = url.split('?', 1);
    if (method === 'GET' && pathname === DOCUMENT_PATH) return { status: 200, body: this.document };

    const serial = ++this.requests;
    this.api.beforeRequest(serial);
    let fault: string | undefined;
    const planted = (name: string): boolean => {
      if (!this.correct) fault = name;
      return !this.correct;
    };
    let match: Match | undefined;
    let reply: Reply;
    try {
      match = this.match(method, pathname);
      const inputs = await this.readInputs(match, request, url.slice(pathname.length), bytes);
      reply = match.route.handle({ serial, planted, ...inputs });
      if (reply.cutShortBy) this.record(reply.cutShortBy, request, serial);
    } catch (error) {
      reply = error instanceof Refusal ? error.reply : this.failure(error, request, serial, match?.route);
    }
    return fault === undefined ? reply : { ...reply, headers: { ...reply.headers, 'x-planted-fault': fault } };
  }

  private async readInputs(
    { route, path, pathSchema, querySchema }: Match,
    { headers }: IncomingMessage,
    search: string,
    bytes: Buffer | undefined,
  ): Promise<Inputs> {
    const token = /^Bearer (\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    const caller = route.public ? '' : this.api.authenticate(token);
    if (caller === undefined) refuse(401, 'The token is missing, unknown or expired', { 'www-authenticate': 'Bearer' });
    if (bytes === undefined) refuse(413, 'The body is too large');

    const pathValues = typedFields(pathSchema.properties, (name) => (name in path ? [path[name]] : []));
    validate('path', pathSchema, pathValues);
    const parameters = new URLSearchParams(search);
    const query = typedFields(route.query, (name) => parameters.getAll(name));
    validate('query', querySchema, query);

    const files = new Map<string, Upload>();
    let body: unknown;
    if (route.body) {
      body = await decodeBody(route.body, headers['content-type'] ?? '', bytes, files);
      validate('body', (!this.correct && route.laxBody) || route.body.schema, body);
    }
    return { token, caller, path, query, body, files };
  }

  private failure(error: unknown, request: IncomingMessage, serial: number, route: Route | undefined): Reply {
    const reference = this.record(error, request, serial);
    if (route?.mute) return { status: 500, body: errorBody(500, 'Something went wrong') };
    return { status: 500, body: { ...errorBody(500, messageOf(error)), ...reference } };
  }

  /** Logs an internal error, and returns what a client needs to find the entry. */
  private record(error: unknown, { method, url }: IncomingMessage, serial: number): object {
    const timestamp = new Date().toISOString();
    const requestId = `req-${serial.toString(16).padStart(8, '0')}`;
    const stack = error instanceof Error ? error.stack : String(error);
    this.log(`${timestamp} ERROR [${requestId}] ${method} ${url}\n${stack}\n`);
    return { requestId, timestamp };
  }
}
