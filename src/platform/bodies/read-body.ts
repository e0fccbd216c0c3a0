import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { parseJson, type Json } from '../json/json.js';
import { nestsDeeperThan } from '../json/scan.js';
import { BodyError } from './body-error.js';
import { decodeText, decodeWith, markedCharset } from './charset.js';
import { nestFields } from './fields.js';
import { parseHeaderValue } from './header-value.js';
import { tooDeep, type BodyLimits } from './limits.js';
import { multipartFields } from './multipart.js';
import { urlEncodedFields } from './url-encoded.js';
import { readXml } from './xml.js';

const JSON_TYPE = /[/+](?:x-)?json$|\/x-amz-json-/;
const XML_TYPE = /[/+]xml$/;
const BINARY_TYPE = /^(?:image|audio|video|font)\/|^application\/pdf$/;
// eslint-disable-next-line no-control-regex -- these characters are what tells binary data from text
const CONTROL_CHARACTER = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/;

/** Turns an unpacked body into data, by its Content-Type. Rejects with `BodyError`. */
export function readBody(bytes: Buffer, contentType: string | undefined, limits: BodyLimits): Promise<Json> {
  return new Promise((resolve) => resolve(readByType(bytes, contentType, limits)));
}

/** For showing a body that could not be read: never throws, and replaces what it cannot decode. */
export function readText(bytes: Buffer, contentType: string | undefined): string {
  try {
    const charset = markedCharset(bytes) ?? parseHeaderValue(contentType).parameters.get('charset');
    return decodeWith(new TextDecoder(charset), bytes);
  } catch {
    return bytes.toString();
  }
}

function readByType(bytes: Buffer, contentType: string | undefined, limits: BodyLimits): Json {
  if (bytes.length === 0) return null;
  const header = parseHeaderValue(contentType);
  const { type } = header;
  const charset = header.parameters.get('charset');

  if (JSON_TYPE.test(type)) return readJson(decodeText(bytes, charset), limits);
  if (XML_TYPE.test(type)) return readXml(bytes, charset, limits);
  if (type === 'application/x-www-form-urlencoded') return readForm(bytes, charset, limits);
  if (type === 'multipart/form-data') return nestFields(multipartFields(bytes, header), limits);
  if (isBinary(bytes, type, charset)) {
    return { type: type || 'application/octet-stream', size: bytes.length, content: bytes.toString('base64') };
  }
  const text = decodeText(bytes, charset);
  return readUnlabelledJson(text, limits) ?? text;
}

function isBinary(bytes: Buffer, type: string, charset: string | undefined): boolean {
  if (BINARY_TYPE.test(type) || charset?.toLowerCase() === 'binary') return true;
  if (type.startsWith('text/')) return false;
  // Servers append a charset to every type, so only a test of the bytes tells text from an archive.
  if (!charset && !markedCharset(bytes) && !isUtf8(bytes)) return true;
  try {
    return CONTROL_CHARACTER.test(decodeText(bytes, charset));
  } catch (error) {
    if (type === 'application/octet-stream' || bytes.includes(0)) return true;
    throw error;
  }
}

function readJson(text: string, limits: BodyLimits): Json {
  if (!/\S/.test(text)) return null;
  if (nestsDeeperThan(text, limits.maxDepth)) throw tooDeep(limits);
  try {
    return parseJson(text);
  } catch (error) {
    // The parser's own message quotes the body.
    const position = / JSON at position (\d+)(?: \(line [^)]*\))?$/.exec((error as Error).message)?.[1];
    throw new BodyError('unreadable', `The body is not valid JSON${position ? ` at position ${position}` : ''}`);
  }
}

/** A JSON object or list under a type that does not promise one. */
function readUnlabelledJson(text: string, limits: BodyLimits): Json | undefined {
  if (!/^\s*[{[]/.test(text)) return undefined;
  try {
    return readJson(text, limits);
  } catch (error) {
    if ((error as BodyError).kind === 'too_large') throw error;
    return undefined;
  }
}

function readForm(bytes: Buffer, charset: string | undefined, limits: BodyLimits): Json {
  if (markedCharset(bytes)) return readForm(Buffer.from(decodeText(bytes, undefined)), 'utf-8', limits);

  const latin1 = bytes.toString('latin1');
  if (/^\s*[{[]/.test(latin1)) {
    const text = decodeText(bytes, charset);
    // Broken JSON would otherwise pass as a form with one strange name.
    const json = /^[\s[]*[{"]/.test(text) ? readJson(text, limits) : readUnlabelledJson(text, limits);
    if (json !== undefined) return json;
  }
  // A line break in a value is escaped, so a bare one at the end comes from the file that was sent.
  let end = latin1.length;
  while (latin1[end - 1] === '\n' || latin1[end - 1] === '\r') end--;
  return nestFields(urlEncodedFields(bytes.subarray(0, end), charset), limits);
}
