import type { Part } from './expressions/expressions.js';
import { literalText } from './expressions/inspect.js';
import { asText } from './expressions/text.js';
import { ConfigError } from './failure.js';

const ORIGIN = /^https?:\/\/(?!\s)[^/\\?#]+/i;
const DOT_SEGMENT = /^(\.|%2e){1,2}$/i;

export function isHttpUrl(text: string): boolean {
  return ORIGIN.test(text) && URL.canParse(text);
}

/** What is wrong with a request's `url` whatever its values turn out to be. */
export function urlProblem(template: string, hasBaseUrl: boolean): string | null {
  if (template.startsWith('/')) return hasBaseUrl ? null : 'starts with /, so the request needs a connectionId';
  const origin = ORIGIN.exec(template)?.[0];
  if (template.startsWith('{{') || origin?.includes('{{')) {
    return 'a {{ value }} cannot choose the host; write the host out, followed by a /';
  }
  return isHttpUrl(literalText(template)) ? null : 'must be a valid URL that starts with http:// or https://';
}

/** Joins the parts. Each value is percent-encoded once, and stays within its path segment or parameter. */
function fill(parts: Part[], field: string): string {
  let text = '';
  const valuesInPath: number[] = [];
  for (const part of parts) {
    if ('literal' in part) {
      text += part.literal;
      continue;
    }
    const value = asText(part.value);
    if (!/[?#]/.test(text)) {
      if (value === '')
        throw new ConfigError(field, `value ${valuesInPath.length + 1} in the path is missing or empty`);
      valuesInPath.push(text.length);
    }
    text += encodeURIComponent(value.toWellFormed());
  }
  for (const at of valuesInPath) {
    const start = Math.max(text.lastIndexOf('/', at), text.lastIndexOf('\\', at)) + 1;
    const segment = /^[^/\\?#]*/.exec(text.slice(start))?.[0] ?? '';
    if (DOT_SEGMENT.test(segment)) throw new ConfigError(field, `the value "${segment}" would leave its path segment`);
  }
  return text;
}

export function appendQuery(url: URL, query: string): void {
  if (query) url.search = url.search ? `${url.search}&${query}` : query;
}

export function buildUrl(parts: Part[], baseUrl: string | undefined, field: string): URL {
  const text = fill(parts, field);
  if (!text.startsWith('/') || !baseUrl) return parse(text, field);
  const [base = '', ...baseQuery] = baseUrl.replace(/#.*/s, '').split('?');
  const url = parse(base.replace(/\/+$/, '') + text, field);
  appendQuery(url, baseQuery.join('?'));
  return url;
}

function parse(text: string, field: string): URL {
  try {
    return new URL(text);
  } catch {
    throw new ConfigError(field, 'is not a valid URL');
  }
}
