import type { TransportFailure } from '../exchange.ts';

type CodedError = Error & { readonly code?: string; readonly reason?: string };

const local = new WeakSet<TransportFailure>();

/** A failure of the client's own making. Its kind is `unreachable`, the one that accuses no operation. */
export function localFailure(message: string): TransportFailure {
  const failure: TransportFailure = { kind: 'unreachable', message };
  local.add(failure);
  return failure;
}

/** True when the request could not be written or was aborted, so that the failure says nothing about the server. */
export function isLocalFailure(failure: TransportFailure): boolean {
  return local.has(failure);
}

/** `sent` says whether the request was given a connection. */
export function failureOf(error: CodedError, origin: string, sent: boolean): TransportFailure {
  const code = error.code ?? '';
  if (/^UND_ERR_(INVALID_ARG|NOT_SUPPORTED|REQ_CONTENT|DESTROYED|CLOSED)|^E[MN]FILE$|^EADDRNOTAVAIL$/.test(code)) {
    return localFailure(`the request could not be sent: ${error.message}`);
  }
  // Under TLS 1.3, a server refuses a client's certificate only after the client has begun to write.
  if (!sent || /^ERR_SSL_.*ALERT/.test(code)) {
    return { kind: 'unreachable', message: `cannot reach ${origin}: ${connectionCause(error, code)}` };
  }
  const broken = error.name === 'HTTPParserError' && !error.message.includes('EOF');
  if (broken || code === 'UND_ERR_HEADERS_OVERFLOW' || error.message.startsWith('bad ')) {
    return { kind: 'malformed', message: `the response is not valid HTTP: ${error.message}` };
  }
  return { kind: 'dropped', message: 'the connection was lost before the response was complete' };
}

function connectionCause(error: CodedError, code: string): string {
  if (code === 'ECONNREFUSED') return 'the connection was refused';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'the host name was not found';
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER') return 'it does not speak TLS; try http://';
  if (code.includes('CERTIFICATE_REQUIRED')) return 'it wants a client certificate; give one with --cert and --key';
  if (code.startsWith('ERR_SSL_')) return `the TLS handshake failed (${error.reason ?? code})`;
  if (/CERT|SIGNATURE/.test(code)) {
    return `its certificate is not trusted (${error.message}); give its authority with --ca, or use --insecure`;
  }
  return error.message || code;
}
