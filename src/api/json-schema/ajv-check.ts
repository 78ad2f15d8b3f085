import { createRequire } from 'node:module';
import type { Ajv, ValidateFunction } from 'ajv';
import type { FormatName, FormatsPlugin } from 'ajv-formats';
import { lazy } from '../lazy.ts';
import type { Check } from './node.ts';
import { LOWER_COUNTS, UPPER_COUNTS } from './read-limits.ts';
import type { Part } from './read-part.ts';
import { NONE } from './violations.ts';

/** Not `url`, which ajv denies to private hosts, nor `regex`, whose dialect is the server's. */
const FORMATS: readonly FormatName[] = [
  'date',
  'time',
  'date-time',
  'duration',
  'uri',
  'uri-reference',
  'uri-template',
  'email',
  'hostname',
  'ipv4',
  'ipv6',
  'uuid',
  'json-pointer',
  'relative-json-pointer',
  'byte',
];

const ajv = lazy(() => {
  const require = createRequire(import.meta.url);
  const { Ajv: Validator } = require('ajv') as { Ajv: typeof Ajv };
  const addFormats = require('ajv-formats') as FormatsPlugin;
  const options = { allErrors: true, strict: false, meta: false, validateSchema: false, code: { optimize: false } };
  return addFormats(new Validator(options), [...FORMATS]);
});

/** By their keywords, which a whole document combines in few ways. */
const validators = new Map<string, ValidateFunction>();

/** The lengths, counts and string format of one part. */
export function ajvCheck({ where, limits, typing }: Part): Check | undefined {
  const keywords = JSON.stringify({
    ...Object.fromEntries([...LOWER_COUNTS, ...UPPER_COUNTS].map((keyword) => [keyword, limits[keyword]])),
    format: FORMATS.find((format) => format === typing.format),
  });
  if (keywords === '{}') return undefined;
  const validate = validators.get(keywords) ?? ajv().compile(JSON.parse(keywords) as object);
  validators.set(keywords, validate);
  return (value) => {
    if (validate(value)) return NONE;
    const errors = validate.errors ?? [];
    return errors.map(({ keyword, message = '' }) => ({
      keyword,
      at: '',
      where,
      message: message.replace('NOT', 'not'),
      value,
    }));
  };
}
