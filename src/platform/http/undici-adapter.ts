import type { AxiosAdapter, AxiosRequestConfig, InternalAxiosRequestConfig } from 'axios';
import { StreamedBytes } from '../files/streamed-bytes.js';
import type { ConnectionPool } from './connection-pool.js';
import { endOfIteration } from './end-of-iteration.js';
import { Transfer, type RequestState, type SizeLimits } from './transfer.js';

/** axios's config, with the one option that this adapter adds. */
export interface RequestConfig extends AxiosRequestConfig<Buffer | StreamedBytes> {
  state: RequestState;
}

/** They are added here, not among axios's defaults, which it would merge anew for each request. */
const DEFAULT_HEADERS = Object.entries({
  'user-agent': 'Sheaf',
  accept: 'application/json, */*;q=0.8',
  'accept-encoding': 'gzip, deflate, br',
});
/** These say how the bytes travel, which undici decides. */
const TRANSPORT_HEADERS = new Set(['content-length', 'transfer-encoding', 'keep-alive', 'expect']);
const NOT_ASCII = /[\u0080-\uffff]/;

/** Names and values in turn, as undici takes them. */
function headerList(headers: Record<string, unknown>): string[] {
  const list: string[] = [];
  for (const [name, value] of DEFAULT_HEADERS) if (!Object.hasOwn(headers, name)) list.push(name, value);
  for (const key of Object.keys(headers)) {
    const name = key.toLowerCase();
    const value = headers[key];
    if (typeof value !== 'string' || TRANSPORT_HEADERS.has(name)) continue;
    // undici writes one byte for each character of a header, so other text is handed over as its UTF-8 bytes.
    list.push(name, NOT_ASCII.test(value) ? Buffer.from(value).toString('latin1') : value);
  }
  return list;
}

/**
 * Carries axios's requests over undici's `dispatch`, at a fraction of the stock adapter's cost. It resolves with any
 * status, follows no redirect and leaves the body packed. It rejects with a `TransferError`.
 */
export function undiciAdapter(pool: ConnectionPool, limits: SizeLimits): AxiosAdapter {
  return async (given) => {
    const config = given as InternalAxiosRequestConfig<Buffer | StreamedBytes> & Required<RequestConfig>;
    const { origin, pathname, search } = new URL(config.url);
    const request = {
      origin,
      method: config.method.toUpperCase(),
      path: pathname + search,
      headers: headerList(config.headers),
      body: config.data,
    };
    if (config.data instanceof StreamedBytes) request.headers.push('content-length', String(config.data.length));
    const { status, statusText, headers, body } = await new Transfer(pool, request, config.state, limits).run();
    // Answers that go through each later stage together keep that stage's code in the processor's cache.
    await endOfIteration();
    return { status, statusText, headers, data: body, config };
  };
}
