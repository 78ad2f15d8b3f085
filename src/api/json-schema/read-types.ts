import { isObject, type Json, type JsonObject, parseNumber } from '../json.ts';
import type { JsonType } from '../schema.ts';
import { admits, commonTypes, typeOf } from './json-type.ts';
import { isTrue, textOf } from './place.ts';

export interface Typing {
  /** Undefined when the schema declares none. */
  readonly types?: readonly JsonType[];
  /** Whether null is allowed whatever else the schema, or one that it is merged with, says. */
  readonly nullable: boolean;
  readonly enum?: readonly Json[];
  readonly format?: string;
}

type Complain = (message: string) => void;

const TYPE_NAMES: readonly [RegExp, JsonType][] = [
  [/^(string|str|text|file|date|date-?time|uuid)$/i, 'string'],
  [/^(integer|int|int32|int64|long)$/i, 'integer'],
  [/^(object|map|dict)$/i, 'object'],
  [/^(array|list)$/i, 'array'],
  [/^(boolean|bool)$/i, 'boolean'],
  [/^(number|float|double|decimal)$/i, 'number'],
  [/^null$/i, 'null'],
];

export const NULLABLE_KEYWORDS = ['nullable', 'x-nullable'];

export function readTypes(fields: JsonObject, complain: Complain): Typing {
  let types = declaredTypes(fields, complain);
  let members = declaredMembers(fields, complain);
  if (types && members?.some((member) => member !== null && !admits(types ?? [], typeOf(member)))) {
    complain('The enum has members that are not of its type.');
    const fitting = membersOfType(members, types);
    if (fitting.some((member) => member !== null)) members = fitting;
    else types = undefined;
  }
  if (types && contradictsBranches(types, fields.oneOf ?? fields.anyOf)) {
    complain('The type fits none of the branches, and is ignored.');
    types = undefined;
  }
  const wrapsOthers = fields.$ref !== undefined || fields.allOf !== undefined;
  const nullable =
    NULLABLE_KEYWORDS.some((keyword) => isTrue(fields[keyword])) ||
    (types !== undefined && (types.includes('null') ? wrapsOthers : members?.includes(null) === true));
  return { types, nullable, enum: members, format: formatOf(fields) };
}

function declaredTypes({ type }: JsonObject, complain: Complain): JsonType[] | undefined {
  if (type === undefined || type === null) return undefined;
  const types = (Array.isArray(type) ? type : [type]).map((written) => {
    // YAML reads an unquoted `null` in a list of types as the value.
    const name = written === null ? 'null' : (textOf(written) ?? '');
    const meant = TYPE_NAMES.find(([names]) => names.test(name))?.[1];
    if (meant !== name && name !== 'file') {
      complain(`"${name}" is not a type, and is ${meant ? `read as ${meant}` : 'ignored'}.`);
    }
    return meant;
  });
  return types.length > 0 && types.every((meant) => meant !== undefined) ? [...new Set(types)] : undefined;
}

function declaredMembers(fields: JsonObject, complain: Complain): Json[] | undefined {
  if (fields.const !== undefined) return [fields.const];
  if (fields.enum === undefined || fields.enum === null) return undefined;
  if (!Array.isArray(fields.enum)) {
    complain('The enum is not a list, and is ignored.');
    return undefined;
  }
  if (fields.enum.length === 0) complain('The enum is empty, so no value fits.');
  return fields.enum;
}

/** Converts the members that were only quoted wrongly, and drops the others that do not fit. */
function membersOfType(members: readonly Json[], types: readonly JsonType[]): Json[] {
  return members.flatMap((member) => {
    const meant = [member, requoted(member)].find((value) => value === null || admits(types, typeOf(value)));
    return meant === undefined ? [] : [meant];
  });
}

function requoted(member: Json): Json {
  if (typeof member !== 'string') return typeof member === 'object' ? member : String(member);
  if (member === 'true' || member === 'false') return member === 'true';
  return /^-?\d+(\.\d+)?$/.test(member) ? parseNumber(member) : member;
}

function contradictsBranches(types: readonly JsonType[], branches: Json | undefined): boolean {
  if (!Array.isArray(branches) || branches.length === 0) return false;
  return branches.every((branch) => {
    const own = isObject(branch) ? declaredTypes(branch, () => {}) : undefined;
    return own !== undefined && commonTypes(types, own).length === 0;
  });
}

function formatOf({ type, format, contentEncoding, contentMediaType }: JsonObject): string | undefined {
  if (type === 'file') return 'binary';
  if (contentEncoding === 'base64') return 'byte';
  const isRaw = typeof contentMediaType === 'string' && contentEncoding === undefined;
  return textOf(format) ?? (isRaw ? 'binary' : undefined);
}
