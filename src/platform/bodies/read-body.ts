import { TextDecoder } from '@exodus/bytes/encoding.js';
import { parseJson, type Json } from '../json/json.js';
import { nestsDeeperThan } from '../json/scan.js';
import { BodyError } from './body-error.js';
import { decodeText } from './charset.js';
import { nestFields } from './fields.js';
import { parseForm } from './form.js';
import { tooDeep, type BodyLimits } from './limits.js';
import { isText, mediaType } from './media-type.js';
import { multipartFields } from './multipart.js';
import { readXml } from './xml.js';

const JSON_TYPE = /[/+](?:x-)?json$|\/x-amz-json-/;
const XML_TYPE = /[/+]xml$/;

/** Turns an unpacked body into data, by its Content-Type. Rejects with `BodyError`. */
export async function readBody(bytes: Buffer, contentType: string | undefined, limits: BodyLimits): Promise<Json> {
  if (bytes.length === 0) return null;
  const media = mediaType(contentType);
  const type = media.essence;
  const charset = media.params.get('charset') ?? undefined;

  if (type === 'multipart/form-data') return nestFields(await multipartFields(bytes, media, limits), limits);
  if (XML_TYPE.test(type)) return readXml(bytes, charset, limits);
  if (!isText(media)) return { type, size: bytes.length, content: bytes.toString('base64') };
  const text = decodeText(bytes, charset);
  if (JSON_TYPE.test(type)) return readJson(text, limits);
  if (type !== 'application/x-www-form-urlencoded') return readUnlabelledJson(text, limits) ?? text;
  // `curl -d` sends JSON under the form type. Broken JSON must not pass as a form with one strange name.
  if (/^\s*(?:\{|\[[\s[]*[{"])/.test(text)) return readJson(text, limits);
  return readUnlabelledJson(text, limits) ?? parseForm(bytes, charset, limits);
}

/** For showing a body that could not be read: never throws, and replaces what it cannot decode. */
export function readText(bytes: Buffer, contentType: string | undefined): string {
  try {
    return new TextDecoder(mediaType(contentType).params.get('charset') ?? 'utf-8').decode(bytes);
  } catch {
    return bytes.toString();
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
