import type { Json } from '../../api/json.ts';
import { kindOf } from '../../api/media-type.ts';
import { childOf, valueAt } from '../../api/pointer.ts';
import { percentEncode } from '../encoding.ts';
import type { Header, WireResponse } from '../exchange.ts';
import { responseJson, responseText } from '../response-body.ts';
import { tryJson } from '../try-json.ts';
import type { EndpointAnswer, EndpointCall } from './call-endpoint.ts';
import { HEADER_VALUE } from './header-flag.ts';
import type { LoginConfig, UserConfig } from './user-config.ts';

type TokenConfig = NonNullable<LoginConfig['token']>;

/** The login that a user's settings describe. OAuth 2 client credentials are one more login with a token. */
export function loginOf({ loginEndpointAuth, oauth2ClientCredentials: oauth }: UserConfig): LoginConfig | undefined {
  if (oauth === undefined) return loginEndpointAuth;
  const { tokenUrl, clientId, clientSecret, scope, audience, sendIn } = oauth;
  const inBody = sendIn === 'body';
  const basic = Buffer.from(`${percentEncode(clientId)}:${percentEncode(clientSecret)}`).toString('base64');
  return {
    externalEndpointURL: tokenUrl,
    verb: 'POST',
    contentType: 'application/x-www-form-urlencoded',
    headers: inBody ? [] : [{ name: 'Authorization', value: `Basic ${basic}` }],
    payloadRaw: new URLSearchParams({
      grant_type: 'client_credentials',
      ...(scope && { scope }),
      ...(audience && { audience }),
      ...(inBody && { client_id: clientId, client_secret: clientSecret }),
    }).toString(),
    token: {
      extractFrom: 'body',
      extractSelector: '/access_token',
      sendIn: 'header',
      sendName: 'Authorization',
      sendTemplate: 'Bearer {token}',
    },
  };
}

/** `fill` puts in the generated values of a user who is created first. */
export function loginCall(login: LoginConfig, fill: (text: string) => string): EndpointCall {
  let payload = login.payloadRaw && fill(login.payloadRaw);
  if (login.payloadUserPwd !== undefined) {
    const { usernameField, username, passwordField, password } = login.payloadUserPwd;
    const fields = { [usernameField]: fill(username), [passwordField]: fill(password) };
    const isJson = kindOf(login.contentType ?? '') === 'json';
    payload = isJson ? JSON.stringify(fields) : new URLSearchParams(fields).toString();
  }
  return { ...login, payload, headers: (login.headers ?? []).map(({ name, value }): Header => [name, fill(value)]) };
}

export function requireAccepted({ response: { status, headers }, refusal }: EndpointAnswer): void {
  if (status >= 400) throw refusal(`it answered ${status}`);
  // A form login redirects either way, and may set a cookie either way.
  if (status >= 300 && /\?(.*&)?(login_?)?(error|fail)/i.test(headers.location ?? '')) {
    throw refusal(`it answered ${status} and redirected to an error page`);
  }
}

export function tokenOf({ response, refusal }: EndpointAnswer, { extractFrom, extractSelector }: TokenConfig): string {
  const found =
    extractFrom === 'header'
      ? childOf(response.headers, extractSelector.toLowerCase())
      : valueAt(responseJson(response) ?? responseText(response), extractSelector);
  const token = found === undefined || typeof found === 'object' || typeof found === 'boolean' ? '' : `${found}`.trim();
  const place = extractFrom === 'header' ? `in the header ${extractSelector}` : `at "${extractSelector}" in the body`;
  if (token === '') throw refusal(`it answered ${response.status} with no token ${place}`);
  if (!HEADER_VALUE.test(token)) throw refusal(`the token ${place} is not printable ASCII`);
  return token;
}

/** Milliseconds for which a token holds; Infinity when the answer does not say, or says that it has run out. */
export function lifetimeOf(response: WireResponse, token: string, { extractSelector }: TokenConfig): number {
  const holder = valueAt(responseJson(response), extractSelector.replace(/\/?[^/]*$/, ''));
  const claims = tryJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  const lifetimes = [millisecondsAt(holder, 'expires_in'), millisecondsAt(claims, 'exp') - Date.now()];
  return Math.min(...lifetimes.filter((lifetime) => lifetime > 0));
}

function millisecondsAt(holder: Json | undefined, key: string): number {
  const seconds = childOf(holder, key);
  return typeof seconds === 'object' ? Number.NaN : Number(seconds) * 1000;
}
