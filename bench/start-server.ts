import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../src/api/usage-error.ts';
import { type CommandLine, type Program, startProgram } from './program.ts';

const READY_SECONDS = 180;

/** Starts a server, and waits until the URL gets any answer but a server error. */
export async function startServer(command: CommandLine, readyUrl: string, logFile: string): Promise<Program> {
  if (await answers(readyUrl)) throw new UsageError(`Something already answers at ${readyUrl}.`);
  const server = startProgram(command, logFile);
  const deadline = Date.now() + READY_SECONDS * 1000;
  while (server.isRunning() && Date.now() < deadline) {
    if (await answers(readyUrl)) return server;
    await sleep(100);
  }
  await server.stop();
  throw new UsageError(`The server never answered at ${readyUrl}; see ${logFile}.`);
}

export async function answers(url: string): Promise<boolean> {
  try {
    const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(10_000) });
    await response.body?.cancel();
    return response.status < 500;
  } catch {
    return false;
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
