import { strictDecoder, type Decode } from './charset.js';
import type { Field } from './fields.js';

const PERCENT = 0x25;
const NEEDS_DECODING = /[%\x80-\xff]/;

/** Splits `a=1&b=2`. Escapes stand for bytes, so the charset applies after they are undone. */
export function* urlEncodedFields(bytes: Buffer, charset: string | undefined): Generator<Field> {
  const decode = strictDecoder(charset);
  const read = (text: string): string => percentDecode(text.replaceAll('+', ' '), decode);
  for (const [pair] of bytes.toString('latin1').matchAll(/[^&]+/g)) {
    const equals = pair.indexOf('=');
    if (equals === -1) yield { name: read(pair), value: '' };
    else yield { name: read(pair.slice(0, equals)), value: read(pair.slice(equals + 1)) };
  }
}

/** `latin1` holds one byte in each character. A percent sign that starts no escape stays. */
export function percentDecode(latin1: string, decode: Decode): string {
  if (!NEEDS_DECODING.test(latin1)) return latin1;
  const bytes = Buffer.allocUnsafe(latin1.length);
  let length = 0;
  for (let at = 0; at < latin1.length; at++) {
    const code = latin1.charCodeAt(at);
    const escaped = code === PERCENT ? hexDigit(latin1, at + 1) * 16 + hexDigit(latin1, at + 2) : NaN;
    bytes[length++] = Number.isNaN(escaped) ? code : escaped;
    if (!Number.isNaN(escaped)) at += 2;
  }
  return decode(bytes.subarray(0, length));
}

function hexDigit(text: string, at: number): number {
  return parseInt(text.charAt(at), 16);
}
