import { z } from 'zod';
import { kindOf } from '../../api/media-type.ts';
import { HEADER_NAME, HEADER_VALUE } from './header-flag.ts';

// YAML reads an unquoted 1234 as a number.
const text = z.preprocess((value) => (/^(number|bigint)$/.test(typeof value) ? String(value) : value), z.string());
const headerName = z.string().regex(HEADER_NAME, 'must be the name of a header');
const headerValue = text.pipe(z.string().trim().regex(HEADER_VALUE, 'must be printable ASCII'));
const headers = z.array(z.strictObject({ name: headerName, value: headerValue })).optional();
const url = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });
const choice = <const T extends string>(...options: [T, ...T[]]): z.ZodType<T> =>
  z.preprocess(
    (value) => options.find((option) => option.toLowerCase() === String(value).toLowerCase()) ?? value,
    z.enum(options),
  );

const address = {
  endpoint: z.string().startsWith('/', 'must start with /').optional(),
  externalEndpointURL: url.optional(),
  verb: choice('POST', 'GET', 'PATCH', 'DELETE', 'PUT'),
};
const ONE_ADDRESS = 'needs either endpoint or externalEndpointURL';

function hasOneAddress({
  endpoint,
  externalEndpointURL,
}: {
  endpoint?: string;
  externalEndpointURL?: string;
}): boolean {
  return (endpoint === undefined) !== (externalEndpointURL === undefined);
}

const token = z
  .strictObject({
    extractFrom: choice('body', 'header').default('body'),
    extractSelector: z.string().optional(),
    sendIn: choice('header', 'query').default('header'),
    sendName: headerName.optional(),
    sendTemplate: headerValue.pipe(z.string().includes('{token}', 'must hold {token}')).optional(),
    // The older spellings of the selector, the name and the template.
    extractFromField: z.string().optional(),
    httpHeaderName: headerName.optional(),
    headerPrefix: z.string().regex(HEADER_VALUE, 'must be printable ASCII').optional(),
  })
  .refine((given) => (given.extractSelector ?? given.extractFromField) !== undefined, 'needs extractSelector')
  .refine((given) => (given.sendName ?? given.httpHeaderName) !== undefined, 'needs sendName')
  .transform((given) => ({
    extractFrom: given.extractFrom,
    extractSelector: given.extractSelector ?? given.extractFromField ?? '',
    sendIn: given.sendIn,
    sendName: given.sendName ?? given.httpHeaderName ?? '',
    sendTemplate: given.sendTemplate ?? `${given.headerPrefix ?? ''}{token}`,
  }))
  .refine(
    ({ extractFrom, extractSelector }) => extractFrom === 'header' || /^(\/|$)/.test(extractSelector),
    'needs a JSON pointer as its selector, such as /accessToken',
  );

const login = z
  .strictObject({
    ...address,
    contentType: headerValue.optional(),
    payloadRaw: z.string().optional(),
    payloadUserPwd: z
      .strictObject({ username: text, password: text, usernameField: text, passwordField: text })
      .optional(),
    headers,
    token: token.optional(),
    expectCookies: z.boolean().optional(),
  })
  .refine(hasOneAddress, ONE_ADDRESS)
  .refine((given) => given.token ?? given.expectCookies, 'needs either token or expectCookies: true')
  .refine((given) => !(given.payloadRaw && given.payloadUserPwd), 'takes payloadRaw or payloadUserPwd, not both')
  .refine((given) => !given.payloadRaw || given.contentType, 'needs a contentType for its payloadRaw')
  .refine(
    (given) => !given.payloadUserPwd || ['json', 'form'].includes(kindOf(given.contentType ?? '')),
    'needs a JSON or form contentType for its payloadUserPwd',
  );

const length = z.int().min(0).max(1000).optional();
const generator = z
  .strictObject({
    placeHolder: z.string().min(1),
    minLength: length,
    maxLength: length,
    prefix: text.default(''),
    postfix: text.default(''),
  })
  .refine(
    ({ minLength = 0, maxLength = Infinity, prefix, postfix }) =>
      maxLength >= Math.max(minLength, prefix.length + postfix.length + 1),
    'needs a maxLength that leaves room for minLength, prefix and postfix',
  );

export const userConfig = z
  .strictObject({
    name: text.pipe(z.string().min(1)),
    requireMockHandling: z.boolean().optional(),
    fixedHeaders: headers,
    loginEndpointAuth: login.optional(),
    createUsers: z
      .strictObject({ ...address, contentType: headerValue, payloadRaw: z.string(), generators: z.array(generator) })
      .refine(hasOneAddress, ONE_ADDRESS)
      .optional(),
    oauth2ClientCredentials: z
      .strictObject({
        tokenUrl: url,
        clientId: text,
        clientSecret: text,
        scope: z.string().optional(),
        audience: z.string().optional(),
        sendIn: choice('header', 'body').optional(),
      })
      .optional(),
  })
  .refine(
    (given) => !(given.loginEndpointAuth && given.oauth2ClientCredentials),
    'takes loginEndpointAuth or oauth2ClientCredentials, not both',
  );

/** A user of a Web Fuzzing Commons auth file, with the template applied and the token in its current spelling. */
export type UserConfig = z.output<typeof userConfig>;
export type LoginConfig = NonNullable<UserConfig['loginEndpointAuth']>;
export type CreationConfig = NonNullable<UserConfig['createUsers']>;
