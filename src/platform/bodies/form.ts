import type { JsonObject } from '../json/json.js';
import { decodeText, isUtf16 } from './charset.js';
import { nestFields, type Field } from './fields.js';
import { tooManyFields, type BodyLimits } from './limits.js';

const TAIL_LENGTH = 64;
/** Printable ASCII without an escape reads the same in every charset. */
const NEEDS_DECODING = /[^ -$&-~]/;

/** Reads a URL's query string, with or without its `?`, by the rules of forms. Throws `BodyError`. */
export function parseQuery(search: string, limits: BodyLimits, charset?: string): JsonObject {
  return search ? parseForm(Buffer.from(search), charset, limits) : {};
}

export function parseForm(bytes: Buffer, charset: string | undefined, limits: BodyLimits): JsonObject {
  // A byte-order mark, or blank lines at the end, come from the file that was sent.
  const sent = bytes.toString('latin1').replace(/^\xef\xbb\xbf/, '');
  const text = sent.slice(0, -TAIL_LENGTH) + sent.slice(-TAIL_LENGTH).replace(/[\r\n][\r\n\t ]*$/, '');
  if (text.split('&', limits.maxFields + 1).length > limits.maxFields) throw tooManyFields(limits);
  // URLSearchParams knows only a lenient UTF-8, so the escapes pass through it untouched.
  const pairs = new URLSearchParams(text.split('%').join('%25'));
  const fields = Array.from(pairs, (pair) => pair.map((part) => percentDecode(part, charset)) as Field);
  return nestFields(fields, limits);
}

/** Each character and each escape of `latin1` stands for one byte in `charset`. */
export function percentDecode(latin1: string, charset: string | undefined): string {
  if (!NEEDS_DECODING.test(latin1)) return latin1;
  // `unescape` would take %u0041 for an escape too.
  const bytes = Buffer.from(unescape(latin1.replaceAll('%u', '%25u')), 'latin1');
  return decodeText(bytes, isUtf16(charset) ? 'utf-8' : charset, { keepMark: true });
}
