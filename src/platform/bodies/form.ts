import type { Json, JsonObject } from '../json/json.js';
import { nestFields } from './fields.js';
import type { BodyLimits } from './limits.js';
import { urlEncodedFields } from './url-encoded.js';

/** Reads a URL's query string, with or without its `?`, by the rules of forms. Throws `BodyError`. */
export function parseQuery(search: string, limits: BodyLimits): JsonObject {
  const query = search.startsWith('?') ? search.slice(1) : search;
  return query === '' ? {} : nestFields(urlEncodedFields(Buffer.from(query), 'utf-8'), limits);
}

/** Writes a form or a query in bracket notation, which has no way to spell an empty list or object. */
export function encodeForm(fields: JsonObject): string {
  return Object.entries(fields)
    .flatMap(([name, value]) => toPairs(escape(name), value))
    .join('&');
}

function toPairs(name: string, value: Json | undefined): string[] {
  if (value === undefined) return [];
  if (value === null) return [`${name}=`];
  if (typeof value !== 'object') return [`${name}=${escape(String(value))}`];
  return Object.entries(value).flatMap(([key, item]) => toPairs(`${name}%5B${escape(key)}%5D`, item));
}

function escape(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}
