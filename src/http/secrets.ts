import { isObject, type Json } from '../api/json.ts';
import { nounsOf } from '../api/words.ts';
import type { WireResponse } from './exchange.ts';
import { responseJson, responseText } from './response-body.ts';

export const MASK = '[masked]';

const MOST_SPELLINGS = 4000;
const LONGEST_SECRET = 4096;

const SECRET_WORD =
  /^(password|passwd|passphrase|pwd|secret|token|jwt|apikey|authorization|credential|cookie|session|sessionid|otp)$/;
const SECRET_KEY = /(api|access|private|secret|signing|auth|license)key|(recovery|backup|reset|verification)code/;
const ABOUT_A_SECRET = /^(type|url|uri|count|at|in|expiry|name|enabled)$/;
const SELF_EVIDENT = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*/g;
const IN_A_URL =
  /(:\/\/[^\s/:@]{1,100}:)[^\s/@]{1,200}(?=@)|([?&][\w-]{0,30}(?:token|secret|password|api_?key|signature)=)[\w%.~+/-]{8,}=*/gi;
const OPAQUE = /^(?=.*\d)[\w+/=.~-]{20,}$/;

export function isSecretName(name: string): boolean {
  const words = nounsOf(name);
  if (ABOUT_A_SECRET.test(words.at(-1) ?? '')) return false;
  return words.some((word) => SECRET_WORD.test(word)) || SECRET_KEY.test(words.join(''));
}

/** Knows the run's secrets, and hides them in whatever is written. */
export class Secrets {
  readonly #spellings = new Set<string>();
  #pattern: RegExp | undefined;
  #publicWords: ReadonlySet<string> = new Set();

  /** A password such as `user` hides nothing, and masking that word would garble every path that has it. */
  allowWordsOf(text: string): void {
    this.#publicWords = new Set(text.split(/\W+/));
    this.#pattern = undefined;
  }

  add(secret: string): void {
    if (secret.length < 3 || this.#spellings.has(secret)) return;
    const wellFormed = Buffer.from(secret).toString();
    const escaped = JSON.stringify(secret).slice(1, -1);
    const formEncoded = new URLSearchParams({ '': wellFormed }).toString().slice(1);
    for (const spelling of [
      secret,
      escaped,
      escaped.replaceAll('/', '\\/'),
      encodeURIComponent(wellFormed),
      formEncoded,
    ]) {
      this.#spellings.add(spelling);
    }
    // The configured secrets come first, and the oldest of the renewed ones have long expired.
    if (this.#spellings.size > MOST_SPELLINGS) {
      for (const old of [...this.#spellings].slice(MOST_SPELLINGS / 4, MOST_SPELLINGS / 2)) this.#spellings.delete(old);
    }
    this.#pattern = undefined;
  }

  /**
   * Adds what a response hands out: values under a secret's name, and opaque ones where the whole response is about
   * secrets. Text that the request itself sent is made up, and so no secret. Says whether the body had any.
   */
  addHandedOut(response: WireResponse, aboutSecrets: boolean, sent: string): boolean {
    const found = secretsIn(responseJson(response) ?? responseText(response).trim(), aboutSecrets).filter(
      (each) => !sent.includes(each),
    );
    for (const secret of found) this.add(secret);
    for (const [, value = ''] of (response.headers['set-cookie'] ?? '').matchAll(/^[^=]*=([^;\n]{8,})/gm))
      this.add(value);
    return found.length > 0;
  }

  mask(text: string): string {
    this.#pattern ??= this.#compile();
    const masked = text.replace(this.#pattern, MASK).replace(SELF_EVIDENT, MASK).replace(IN_A_URL, `$1$2${MASK}`);
    // Text that was cut short may end in the start of a secret.
    return masked.replace(/(?<![\w+/=.~-])[\w+/=.~-]{4,}(?=…)/g, (start) =>
      [...this.#spellings].some((spelling) => spelling.startsWith(start)) ? MASK : start,
    );
  }

  /** A copy of plain data with every string masked. */
  maskAll<T>(data: T): T {
    if (typeof data === 'string') return this.mask(data) as T;
    if (Array.isArray(data)) return data.map((item: unknown) => this.maskAll(item)) as T;
    if (!isObject(data)) return data;
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, this.maskAll(value)])) as T;
  }

  #compile(): RegExp {
    const alternatives = [...this.#spellings]
      .filter((spelling) => !this.#publicWords.has(spelling))
      .sort((one, other) => other.length - one.length)
      .map((spelling) => {
        const literal = spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
        // A short secret also occurs by chance inside longer words.
        return spelling.length < 8 ? `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])` : literal;
      });
    return new RegExp(alternatives.join('|') || '(?!)', 'g');
  }
}

function secretsIn(value: Json, aboutSecrets: boolean, name = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => secretsIn(item, aboutSecrets, name));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, child]) => secretsIn(child, aboutSecrets || isSecretName(name), key));
  if (typeof value !== 'string' || value.length < 6 || value.length > LONGEST_SECRET) return [];
  return isSecretName(name) || (aboutSecrets && OPAQUE.test(value) && !/(^|_)id$|Id$/.test(name)) ? [value] : [];
}
