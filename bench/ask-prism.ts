import { readFileSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { UsageError } from '../src/api/usage-error.ts';
import type { Sample } from '../src/jobs/inspect.ts';
import { dummyCredentials } from './dummy-credentials.ts';
import type { Program } from './program.ts';
import { readApi } from './read-api.ts';
import { freePort, startServer } from './start-server.ts';

export interface Refusal {
  readonly operation: string;
  readonly reason: string;
  readonly sample: Sample;
}

const VERDICT_MILLISECONDS = 10_000;
const ACCEPTED = 'The request passed the validation rules';
const ANSWERED = /Responding with "|Request terminated with error/;
const COMPLAINT = /(?<=(?:\[VALIDATOR\]|\[HTTP SERVER\] \S+ \S+) +\S+ +error +)(?!Violation)\S.*/g;

/** The samples that Prism's validator does not pass; undefined when Prism cannot load the schema. */
export async function askPrism(
  command: string,
  schema: string,
  samples: ReadonlyMap<string, Sample>,
  logFile: string,
): Promise<Refusal[] | undefined> {
  const port = await freePort();
  const start = (): Promise<Program> =>
    startServer(
      [command, 'mock', schema, '--port', `${port}`, '--multiprocess=false', '--cors=false'],
      `http://127.0.0.1:${port}/-/is-ready/-/-/-/-/-/-`,
      logFile,
    );
  let prism = await start().catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
  });
  if (prism === undefined) return undefined;
  const withCredentials = dummyCredentials((await readApi(schema)).document);
  const refusals: Refusal[] = [];
  for (const [operation, sample] of samples) {
    let reason: string | undefined;
    for (const attempt of withCredentials(sample)) {
      // Making up a response can crash Prism, or keep it busy for good.
      if (!prism.isRunning()) prism = await start();
      reason = await reasonToRefuse(prism, port, attempt);
      if (!reason?.includes('Invalid security scheme')) break;
    }
    if (reason !== undefined) refusals.push({ operation, reason, sample });
  }
  await prism.stop();
  return refusals;
}

/** Read from Prism's log, since its status mixes up a bad request with a response that it cannot make. */
async function reasonToRefuse(prism: Program, port: number, sample: Sample): Promise<string | undefined> {
  truncateSync(prism.logFile);
  const answer = await send(port, sample);
  let log = '';
  for (let tries = 0; tries < 100 && !log.includes(ACCEPTED) && !ANSWERED.test(log); tries++) {
    await sleep(5);
    log = stripVTControlCharacters(readFileSync(prism.logFile, 'utf8')).split('Request received')[1] ?? '';
  }
  if (answer instanceof Error) await prism.stop();
  if (log.includes(ACCEPTED)) return undefined;
  return log.match(COMPLAINT)?.join('; ') ?? `No verdict: ${answer instanceof Error ? answer.message : answer}`;
}

function send(port: number, { method, target, headers, body, bodyBase64 }: Sample): Promise<number | Error> {
  const bytes = bodyBase64 === undefined ? Buffer.from(body ?? '') : Buffer.from(bodyBase64, 'base64');
  return new Promise((done) => {
    const signal = AbortSignal.timeout(VERDICT_MILLISECONDS);
    const options = { host: '127.0.0.1', port, method, path: target, signal, agent: false, maxHeaderSize: 2 ** 24 };
    const outgoing = request(options, (response) => done(response.resume().statusCode ?? 0)).on('error', done);
    for (const [name, value] of headers) outgoing.appendHeader(name, value);
    if (bytes.length > 0) outgoing.setHeader('Content-Length', bytes.length);
    outgoing.end(bytes);
  });
}
