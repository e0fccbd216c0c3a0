export const CUT = 'the connection was closed before the answer was complete';

const CAUSES: Record<string, string> = {
  ENOTFOUND: 'the host name was not found',
  EAI_AGAIN: 'the host name could not be looked up',
  ECONNREFUSED: 'the connection was refused',
  EHOSTUNREACH: 'the host is unreachable',
  ENETUNREACH: 'the network is unreachable',
  ETIMEDOUT: 'the host did not respond',
  ECONNRESET: CUT,
  EPIPE: CUT,
  EPROTO: 'the TLS handshake failed; the port may not speak HTTPS',
};

/** Says in words why a socket failed, and keeps the code for searching. */
export function connectionCause({ code, message }: NodeJS.ErrnoException): string {
  if (!code) return message;
  if (code.startsWith('HPE_')) return `the answer is not valid HTTP (${code})`;
  if (code.includes('CERT') || code.includes('SIGNATURE'))
    return `the TLS certificate is not accepted: ${message} (${code})`;
  return `${CAUSES[code] ?? message.trim()} (${code})`;
}
