import { Cookie, CookieJar } from 'tough-cookie';

/** Cookies go to the API whatever domain and path they name, since a test instance seldom runs at its real address. */
const SCOPE = 'https://api.example.com/';

/** The cookies of one login. Later responses may change or remove them, but add no others. */
export class SessionCookies {
  /** The value of the Cookie header; empty when there are none. */
  header = '';
  readonly #jar = new CookieJar();
  readonly #names: ReadonlySet<string>;
  readonly #onSecret: (secret: string) => void;

  constructor(setCookie: string, onSecret: (secret: string) => void) {
    this.#names = new Set(parseAll(setCookie).map(({ key }) => key));
    this.#onSecret = onSecret;
    this.update(setCookie);
  }

  update(setCookie: string): void {
    for (const { key, value, expires, maxAge } of parseAll(setCookie)) {
      if (!this.#names.has(key)) continue;
      this.#jar.setCookieSync(new Cookie({ key, value, expires, maxAge, path: '/', secure: true }), SCOPE);
      this.#onSecret(value);
    }
    this.header = this.#jar.getCookieStringSync(SCOPE);
  }
}

function parseAll(setCookie: string): Cookie[] {
  return setCookie.split('\n').flatMap((line) => Cookie.parse(line) ?? []);
}
