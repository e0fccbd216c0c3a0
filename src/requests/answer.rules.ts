import { STATUS_CODES } from 'node:http';
import { isJsonObject, stringifyJson, type Json } from '../platform/json/json.js';
import type { Answer } from './request.schema.js';

const ERROR_FIELDS = ['error', 'error_description', 'errors', 'execute_errors'];
const TEXT_FIELD = /^((error_?)?(messages?|msg|description|details?|text|reason)|title)$/i;

export const isSuccessStatus = (status: number): boolean => status >= 200 && status < 300;

function isEmpty(value: Json | undefined): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** Whether a 2xx body says that the call failed. Only the top level counts: "error" elsewhere is data. */
export function saysItFailed(body: Json): boolean {
  if (!isJsonObject(body)) return false;
  const { ok, success, hasErrors, status } = body;
  if (ok === false || success === false || hasErrors === true) return true;
  if (typeof status === 'string' && status.toLowerCase() === 'error') return true;
  return ERROR_FIELDS.some((field) => !isEmpty(body[field]));
}

const explains = (name: string): boolean => ERROR_FIELDS.includes(name.toLowerCase()) || TEXT_FIELD.test(name);

function sentences(value: Json, isTop = false): string[] {
  if (isEmpty(value) || value === true) return [];
  if (Array.isArray(value)) return value.flatMap((item) => sentences(item, isTop));
  if (!isJsonObject(value)) return [String(value).trim()];
  const fields = Object.entries(value);
  const explained = fields.flatMap(([name, item]) => (explains(name) ? sentences(item) : []));
  if (explained.length > 0 || isTop) return explained;
  // As in {"errors": {"phone": ["is too short"]}}, where the name is part of the sentence.
  return fields.flatMap(([name, item]) => sentences(item).map((sentence) => `${name}: ${sentence}`));
}

/** The service's own words for its failure: its message fields, or else its whole body, or else its status. */
export function serviceText({ status, body }: Answer): string {
  const text = [...new Set(sentences(body, true))].filter(Boolean).join('; ');
  if (text) return text;
  return typeof body === 'object' && !isEmpty(body)
    ? stringifyJson(body)
    : `${status} ${STATUS_CODES[status] ?? ''}`.trim();
}
