import { unescape } from 'node:querystring';
import { setField } from '../json/json.js';
import type { Hop, HttpCredentials, HttpRequest } from './exchange.js';
import { withParameters } from './query.js';

const DEFAULT_HEADERS = {
  'user-agent': 'Sheaf',
  accept: 'application/json, */*;q=0.8',
  'accept-encoding': 'gzip, deflate, br',
};
const NOT_ASCII = /[\u0080-\uffff]/;

export function firstHop({ method, url, headers, body }: HttpRequest): Hop {
  return withBasicAuth({ method: method.toUpperCase(), url, headers, body });
}

/** Moves user:password from the URL to a header, unless there is one. A redirect to another origin drops it. */
export function withBasicAuth(hop: Hop): Hop {
  const { username, password } = hop.url;
  if (!username && !password) return hop;
  const url = new URL(hop.url);
  url.username = url.password = '';
  const authorization = `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
  return { ...hop, url, headers: { authorization, ...hop.headers } };
}

/** The hop as it is sent: with default headers, its true length, and the credentials if it goes to their origin. */
export function onTheWire({ method, url, headers: own, body }: Hop, credentials?: HttpCredentials): Hop {
  const granted = credentials?.origin === url.origin ? credentials : undefined;
  const headers: Record<string, string> = {};
  for (const source of [DEFAULT_HEADERS, own, granted?.headers ?? {}]) {
    for (const [name, value] of Object.entries(source)) {
      if (name === 'content-length' || name === 'transfer-encoding') continue;
      // Node writes one byte for each character of a header, so other text is handed over as its UTF-8 bytes.
      setField(headers, name, NOT_ASCII.test(value) ? Buffer.from(value).toString('latin1') : value);
    }
  }
  if (body) headers['content-length'] = String(body.length);
  return { method, url: granted ? withParameters(url, granted.query) : url, headers, body };
}
