import { type JsonObject, setProperty } from '../../api/json.ts';
import { kindOf } from '../../api/media-type.ts';
import type { Content, Operation, Parameter } from '../../api/operation.ts';
import { childPointer } from '../../api/pointer.ts';
import type { Inputs } from '../call.ts';
import { escapeTarget } from '../encoding.ts';
import type { WireRequest } from '../exchange.ts';
import { type Layout, layoutOf } from '../layout.ts';
import { FieldReader } from './field-reader.ts';
import { splitFields } from './fields.ts';
import type { Notes } from './notes.ts';
import { contentFor, readBody } from './read-body.ts';
import { readPath } from './read-path.ts';
import { readStyled } from './read-styled.ts';
import { asSent, type Decode, formDecode, percentDecode } from './read-text.ts';

export interface Reading extends Notes {
  readonly inputs: Inputs;
  /** The declared content that the request's Content-Type names. */
  readonly content?: Content;
}

export function readRequest(operation: Operation, request: WireRequest, basePath: string): Reading {
  const layout = layoutOf(operation);
  const contentType = headerValues(request, 'content-type').join();
  const inputs: Inputs = {};
  const reading: Reading = { inputs, content: contentFor(operation.body, contentType), doubts: [] };

  const base = escapeTarget(basePath);
  const target = request.target.startsWith(base) && readPath(layout, request.target.slice(base.length), reading);
  if (!target || request.method !== operation.method) reading.doubts.push('');
  if (target && layout.path.length > 1) inputs.path = target.path;
  if (target && target.query !== '') inputs.query = readQuery(layout, target.query, reading);

  for (const [name, parameter] of layout.parameters.header) {
    const values = headerValues(request, name.toLowerCase());
    if (values.length === 0) continue;
    const at = childPointer('/header', name);
    // Text outside ASCII is percent-encoded, which only some servers undo.
    if (values.length > 1 || values[0]?.includes('%')) reading.doubts.push(at);
    setProperty((inputs.header ??= {}) as JsonObject, name, readStyled(values.join(), parameter, trimmed, at, reading));
  }
  const cookies = layout.parameters.cookie.size > 0 ? headerValues(request, 'cookie') : [];
  if (cookies.length > 0) inputs.cookie = readCookies(layout.parameters.cookie, cookies.join('; '), reading);

  if (request.body !== undefined) {
    const body = readBody(request.body, contentType, reading.content, reading);
    if (body !== undefined) inputs.body = body;
  }
  return reading;
}

const trimmed: Decode = (text) => text.trim();

function headerValues({ headers }: WireRequest, lowerName: string): string[] {
  const values: string[] = [];
  for (const [name, value] of headers) {
    if (name.length === lowerName.length && name.toLowerCase() === lowerName) values.push(value);
  }
  return values;
}

function readQuery({ parameters }: Layout, query: string, notes: Notes): JsonObject {
  const reader = (at: string): FieldReader =>
    new FieldReader(splitFields(query, '&', formDecode, at, notes), formDecode, at, notes);
  const [whole] = parameters.query.values();
  if (!whole?.wholeQuery) return reader('/query').read(parameters.query);
  const at = childPointer('/query', whole.name);
  const isForm = kindOf(whole.mediaType ?? '') === 'form';
  return {
    [whole.name]: isForm ? reader(at).readForm(whole.schema) : readStyled(query, whole, percentDecode, at, notes),
  };
}

function readCookies(declared: ReadonlyMap<string, Parameter>, header: string, notes: Notes): JsonObject {
  const unencoded = [...declared.values()].some(({ style }) => style === 'cookie');
  const decode: Decode = (text, at) => {
    // Only some servers decode cookies.
    if (text.includes('%')) notes.doubts.push(at);
    return (unencoded ? asSent : percentDecode)(text, at, notes);
  };
  return new FieldReader(splitFields(header, /; */, decode, '/cookie', notes), decode, '/cookie', notes).read(declared);
}
