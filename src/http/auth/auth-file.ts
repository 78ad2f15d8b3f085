import { readDataFile } from '../../api/data-file.ts';
import { isObject, type Json, setProperty } from '../../api/json.ts';
import { childOf } from '../../api/pointer.ts';
import { UsageError } from '../../api/usage-error.ts';
import type { UserConfig } from './user-config.ts';

export type { UserConfig };

/** A user who gives one of a pair does not take the other from the template. */
const ALTERNATIVES = [
  ['endpoint', 'externalEndpointURL'],
  ['payloadRaw', 'payloadUserPwd'],
  ['extractSelector', 'extractFromField'],
  ['sendName', 'httpHeaderName'],
  ['sendTemplate', 'headerPrefix'],
  ['loginEndpointAuth', 'oauth2ClientCredentials'],
];

/** Reads a Web Fuzzing Commons auth file. No message holds a value of the file. */
export async function readAuthFile(path: string): Promise<UserConfig[]> {
  const [file, { userConfig }] = await Promise.all([readDataFile(path, 'auth file'), import('./user-config.ts')]);
  const refusal = (field: string, cause: string): UsageError =>
    new UsageError(`In the auth file ${path}, ${field} ${cause}.`);
  const listed = childOf(file, 'auth');
  if (!Array.isArray(listed) || listed.length === 0) throw refusal('auth', 'must be a list of at least one user');

  const names = new Set<string>();
  return listed.map((entry, index) => {
    const filled = mapStrings(merged(entry, childOf(file, 'authTemplate')), `auth[${index}]`, (text, field) =>
      text.replace(/\$\{([A-Za-z_]\w*)\}/g, (_, variable: string) => {
        const value = process.env[variable];
        if (!value) throw refusal(field, `needs the environment variable ${variable}, which is not set`);
        return value;
      }),
    );
    const { data, error } = userConfig.safeParse(filled, {
      error: (issue) => {
        if (issue.code === 'unrecognized_keys') return `has the unknown field ${fieldName(issue.keys[0])}`;
        if (issue.input === undefined) return 'is missing';
        if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
        return issue.code === 'invalid_type' ? `must be of type ${issue.expected}` : 'is empty or out of range';
      },
    });
    if (data === undefined) {
      const { path: keys = [], message = '' } = error.issues[0] ?? {};
      const steps = keys.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
      throw refusal(`auth[${index}]${steps.join('')}`, message);
    }
    if (names.has(data.name)) throw refusal(`auth[${index}].name`, 'is the name of an earlier user');
    names.add(data.name);
    return data;
  });
}

/** With no blank after its colon, YAML reads `{password:secret}` as one key. */
function fieldName(key = ''): string {
  return /^\w*/.exec(key)?.[0] ?? '';
}

function merged(own: Json, template: Json | undefined): Json {
  if (!isObject(own) || !isObject(template)) return own;
  const result = { ...own };
  for (const [key, fallback] of Object.entries(template)) {
    const given = childOf(own, key);
    const displaced = ALTERNATIVES.some((pair) => pair.includes(key) && pair.some((other) => other in own));
    if (given !== undefined) setProperty(result, key, merged(given, fallback));
    else if (!displaced) setProperty(result, key, fallback);
  }
  return result;
}

/** Leaves out null properties, which is how a user declines a part of the template. */
function mapStrings(value: Json, field: string, change: (text: string, field: string) => string): Json {
  if (typeof value === 'string') return change(value, field);
  if (Array.isArray(value)) return value.map((item, index) => mapStrings(item, `${field}[${index}]`, change));
  if (!isObject(value)) return value;
  const given = Object.entries(value).filter(([, child]) => child !== null);
  return Object.fromEntries(
    given.map(([key, child]) => [key, mapStrings(child, `${field}.${fieldName(key)}`, change)]),
  );
}
