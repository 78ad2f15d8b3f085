import type { Operation } from '../api/operation.ts';
import type { Inputs } from './call.ts';
import { readRequest } from './decode/read-request.ts';
import type { WireRequest } from './exchange.ts';

/** The inputs that a request's bytes spell, typed by the operation's schemas. Undeclared headers are left out. */
export function decodeRequest(operation: Operation, request: WireRequest, basePath: string): Inputs {
  return readRequest(operation, request, basePath).inputs;
}
