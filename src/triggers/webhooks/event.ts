import type { IncomingMessage } from 'node:http';
import type { TriggerEvent } from '../../journal/records.js';
import { parseQuery } from '../../platform/bodies/form.js';
import type { BodyLimits } from '../../platform/bodies/limits.js';
import { readBody } from '../../platform/bodies/read-body.js';
import { isJsonObject, type Json, type JsonObject } from '../../platform/json/json.js';
import { MASK } from '../../platform/secrets/embedded.js';

export interface Webhook {
  token: string;
  search: string;
  request: IncomingMessage;
}

/** The URL's token is taken out: proxies repeat it in headers, and some senders in the body. */
export async function eventOf(webhook: Webhook, unpacked: Buffer, limits: BodyLimits): Promise<TriggerEvent> {
  const { token, search, request } = webhook;
  const { host, connection, 'content-length': length, ...headers } = request.headers;
  const body = await readBody(unpacked, headers['content-type'], limits);
  const query = parseQuery(search, limits);
  const cleaned = <T extends Json>(value: T, hasToken: boolean): T => (hasToken ? (without(token, value) as T) : value);
  return {
    body: cleaned(body, unpacked.includes(token)),
    query: cleaned(query, search.includes(token)),
    headers: cleaned(
      headers as JsonObject,
      request.rawHeaders.some((text) => text.includes(token)),
    ),
  };
}

function without(token: string, value: Json): Json {
  if (typeof value === 'string') return value.replaceAll(token, MASK);
  if (Array.isArray(value)) return value.map((item) => without(token, item));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.replaceAll(token, MASK), without(token, item)]),
  );
}
