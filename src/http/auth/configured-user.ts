import { percentEncode } from '../encoding.ts';
import type { Header, WireRequest, WireResponse } from '../exchange.ts';
import { type AuthContext, callEndpoint, type EndpointCall, secretsInCall } from './call-endpoint.ts';
import { type CredentialReference, credentialReference } from './credential-reference.ts';
import { lifetimeOf, loginCall, loginOf, requireAccepted, tokenOf } from './login.ts';
import { secretsInHeader } from './secrets-in.ts';
import type { SessionCookies } from './session-cookies.ts';
import type { LoginConfig, UserConfig } from './user-config.ts';
import { overlaid, sameName } from './overlaid.ts';

const MAX_RENEWAL_LEAD_MS = 30_000;

export class ConfiguredUser {
  readonly name: string;
  readonly hasCredentials: boolean;
  readonly canRenew: boolean;
  readonly references: readonly CredentialReference[];
  generation = 0;
  readonly #context: AuthContext;
  readonly #fixedHeaders: readonly Header[];
  readonly #login?: { readonly config: LoginConfig; readonly call: EndpointCall };
  /** Undefined once the user exists. */
  #creation?: EndpointCall;
  #signingIn?: Promise<void>;
  #renewAt = Infinity;
  #cookies?: SessionCookies;
  /** The fixed headers and the token's. */
  #headers: readonly Header[];
  #queryPair?: string;

  constructor(config: UserConfig, shared: readonly Header[], fill: (text: string) => string, context: AuthContext) {
    const { name, fixedHeaders = [], createUsers, oauth2ClientCredentials } = config;
    const own = fixedHeaders.map((header): Header => [header.name, fill(header.value)]);
    const login = loginOf(config);
    this.name = name;
    this.#context = context;
    this.#headers = this.#fixedHeaders = [...shared, ...own].reduce<readonly Header[]>(
      (all, one) => overlaid(all, [one]),
      [],
    );
    this.#login = login && { config: login, call: loginCall(login, fill) };
    this.#creation = createUsers && { ...createUsers, headers: [], payload: fill(createUsers.payloadRaw) };
    this.canRenew = login !== undefined;
    this.references = referencesOf(name, this.#fixedHeaders, login);

    const headerSecrets = [...shared, ...own].flatMap(secretsInHeader);
    this.hasCredentials = this.canRenew || headerSecrets.length > 0;
    this.#report(
      ...headerSecrets,
      ...[this.#login?.call, this.#creation].flatMap((call) => (call ? secretsInCall(call) : [])),
      fill(login?.payloadUserPwd?.password ?? ''),
      oauth2ClientCredentials?.clientSecret ?? '',
    );
  }

  get expiresSoon(): boolean {
    return this.#renewAt !== Infinity && Date.now() >= this.#renewAt;
  }

  signIn(): Promise<void> {
    this.#signingIn ??= this.#createAndLogIn().finally(() => {
      this.#signingIn = undefined;
    });
    return this.#signingIn;
  }

  sign({ method, target, headers, body }: WireRequest): WireRequest {
    const cookies = this.#cookies?.header;
    const signed = overlaid(headers, this.#headers);
    return {
      method,
      target: this.#queryPair === undefined ? target : `${target}${target.includes('?') ? '&' : '?'}${this.#queryPair}`,
      headers: cookies ? overlaid(signed, [['Cookie', cookies]]) : signed,
      body,
    };
  }

  observe({ headers }: WireResponse): void {
    if (headers['set-cookie'] !== undefined) this.#cookies?.update(headers['set-cookie']);
  }

  async #createAndLogIn(): Promise<void> {
    const attempt = `create user "${this.name}"`;
    const created = this.#creation && (await callEndpoint(attempt, this.#creation, this.#fixedHeaders, this.#context));
    if (created && (created.response.status < 400 || !this.#login)) {
      requireAccepted(created);
      this.#creation = undefined;
    }
    try {
      if (this.#login) await this.#logIn(this.#login.config, this.#login.call);
    } catch (error) {
      // A refused creation matters only now: a run with the same nonce may have created the user before.
      if (created) requireAccepted(created);
      throw error;
    }
    this.#creation = undefined;
    this.generation++;
  }

  async #logIn({ token: handling, expectCookies }: LoginConfig, call: EndpointCall): Promise<void> {
    const answer = await callEndpoint(`sign in as "${this.name}"`, call, this.#fixedHeaders, this.#context);
    const { response, refusal } = answer;
    requireAccepted(answer);
    if (expectCookies) {
      const { SessionCookies } = await import('./session-cookies.ts');
      const cookies = new SessionCookies(response.headers['set-cookie'] ?? '', (secret) => this.#report(secret));
      if (cookies.header === '') throw refusal(`it answered ${response.status} and set no cookie`);
      this.#cookies = cookies;
    }
    if (handling === undefined) return;
    const token = tokenOf(answer, handling);
    const { sendIn, sendName, sendTemplate } = handling;
    // A token from a header often comes with its scheme, which the template would then repeat.
    const repeatsScheme = sendTemplate.endsWith(' {token}') && token.startsWith(sendTemplate.replace('{token}', ''));
    const value = repeatsScheme ? token : sendTemplate.replaceAll('{token}', () => token);
    this.#report(...secretsInHeader(['Authorization', token]));
    if (sendIn === 'header') this.#headers = overlaid(this.#fixedHeaders, [[sendName, value]]);
    else this.#queryPair = `${percentEncode(sendName)}=${percentEncode(value)}`;
    const lifetime = lifetimeOf(response, token, handling);
    this.#renewAt = Date.now() + lifetime - Math.min(lifetime / 4, MAX_RENEWAL_LEAD_MS);
  }

  #report(...secrets: string[]): void {
    for (const secret of secrets) if (secret !== '') this.#context.onSecret(secret);
  }
}

function referencesOf(user: string, fixed: readonly Header[], login: LoginConfig | undefined): CredentialReference[] {
  const references = fixed.map(([name]) => credentialReference(user, 'header', name));
  if (login?.token) references.push(credentialReference(user, login.token.sendIn, login.token.sendName));
  if (login?.expectCookies) references.push(credentialReference(user, 'header', 'Cookie'));
  return references.filter(
    (one, index) => index === references.findIndex((other) => other.in === one.in && sameName(other.name, one.name)),
  );
}
