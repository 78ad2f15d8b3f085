import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Tls from 'node:tls';
import { messageOf, UsageError } from '../../api/usage-error.ts';

/** `ca`, `cert` and `key` are paths of PEM files. */
export interface TlsOptions {
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly insecure?: boolean;
}

export function connectionOptions({ ca, cert, key, insecure }: TlsOptions = {}): Tls.ConnectionOptions {
  const rejectUnauthorized = !insecure;
  if (ca === undefined && cert === undefined && key === undefined) return { rejectUnauthorized };
  if (cert === undefined && key !== undefined) throw new UsageError(`The client key ${key} needs its certificate too.`);
  const tls = createRequire(import.meta.url)('node:tls') as typeof Tls;
  const files = {
    // The usual authorities stay trusted, because the login address may be a public one.
    ca: ca === undefined ? undefined : [...tls.rootCertificates, readPem(ca, 'CA certificate', 'CERTIFICATE')],
    cert: cert === undefined ? undefined : readPem(cert, 'client certificate', 'CERTIFICATE'),
    key: cert === undefined ? undefined : readPem(key ?? cert, 'client key', 'PRIVATE KEY'),
  };
  try {
    return { rejectUnauthorized, secureContext: tls.createSecureContext(files) };
  } catch (error) {
    throw new UsageError(`Cannot use the client certificate ${cert}: ${messageOf(error)}`);
  }
}

function readPem(path: string, what: string, label: string): string {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new UsageError(`Cannot read the ${what} ${path}: ${messageOf(error)}`);
  }
  if (!text.includes(`${label}-----`)) throw new UsageError(`The file ${path} holds no ${what} in PEM form.`);
  return text;
}
