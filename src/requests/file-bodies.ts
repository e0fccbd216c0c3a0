import { createHash, randomUUID } from 'node:crypto';
import { MIMEType } from 'node:util';
import { requireFile } from '../expressions/files.js';
import { asText } from '../expressions/text.js';
import { mediaType } from '../platform/bodies/media-type.js';
import { ConfigError } from '../platform/failure.js';
import type { FileStore, FileUse } from '../platform/files/file-store.js';
import {
  filesIn,
  isStoredFile,
  isSurelyFile,
  nameOf,
  typeOf,
  withContent,
  withReplaced,
  type FileValue,
} from '../platform/files/file-value.js';
import { StreamedBytes } from '../platform/files/streamed-bytes.js';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../platform/json/json.js';
import { defineMessages } from '../platform/messages/messages.js';
import { formFields, type ListStyle } from './form-encoder.js';

const messages = defineMessages('fileBody', {
  notFields: {
    en: 'must be an object of fields, with a name for each file',
    ru: 'нужен объект с полями, где у каждого файла есть имя',
  },
});

/** A request's body: its default type, its value for the journal, and its bytes. */
export interface Content {
  type: string;
  value: Json;
  bytes: Buffer | StreamedBytes;
}

/** A file as the journal shows it in a request or a mail, without its bytes. */
export function describeFile(file: FileValue): JsonObject {
  const facts = { name: nameOf(file), type: typeOf(file), size: file.size };
  return isStoredFile(file) ? { ...facts, fileId: file.fileId } : facts;
}

export async function fileBody(value: Json | undefined, files: FileStore, use: FileUse): Promise<Content> {
  const file = requireFile(value, use.field);
  return { type: typeOf(file), value: describeFile(file), bytes: await files.open(file, use) };
}

/** JSON in which each stored file has its `content` in base64, read as it is sent. */
export async function jsonWithFiles(value: Json, files: FileStore, use: FileUse): Promise<StreamedBytes> {
  const stored = filesIn(value, isStoredFile);
  const gap = randomUUID();
  const withGaps = withReplaced(value, new Map(stored.map((file) => [file, withContent(file, gap)])));
  const pieces: (StreamedBytes | string)[] = [];
  for (const [at, text] of stringifyJson(withGaps).split(gap).entries()) {
    pieces.push(text);
    const file = stored[at];
    if (file) pieces.push((await files.open(file, use)).inBase64());
  }
  return StreamedBytes.join(pieces);
}

/** As browsers write a name in a part's header. */
const inQuotes = (name: string): string => `"${name.toWellFormed().replace(/["\\\p{Cc}]/gu, encodeURIComponent)}"`;

export async function multipartBody(value: Json, lists: ListStyle, files: FileStore, use: FileUse): Promise<Content> {
  if (!isJsonObject(value) || isSurelyFile(value)) throw new ConfigError(use.field, messages.notFields());
  const parts: StreamedBytes[] = [];
  for (const [name, item] of formFields(value, lists)) {
    const head = `Content-Disposition: form-data; name=${inQuotes(name)}`;
    if (isSurelyFile(item)) {
      const fileHead = `${head}; filename=${inQuotes(nameOf(item))}\r\nContent-Type: ${typeOf(item)}\r\n\r\n`;
      parts.push(StreamedBytes.join([fileHead, await files.open(item, { ...use, field: `${use.field}.${name}` })]));
    } else {
      parts.push(StreamedBytes.join([`${head}\r\n\r\n${asText(item)}`]));
    }
  }
  // A hash of the parts is the same when the request is built again, and no part can hold its own hash.
  const hash = createHash('sha256').update(parts.map(({ fingerprint }) => fingerprint).join());
  const boundary = `sheaf-${hash.digest('hex').slice(0, 40)}`;
  const described = new Map(filesIn(value, isSurelyFile).map((file) => [file, describeFile(file)]));
  return {
    type: `multipart/form-data; boundary=${boundary}`,
    value: withReplaced(value, described),
    bytes: StreamedBytes.join([...parts.flatMap((part) => [`--${boundary}\r\n`, part, '\r\n']), `--${boundary}--\r\n`]),
  };
}

/** The declared type if that is a multipart one, such as `multipart/related`, with the boundary of the body's own. */
export function withBoundary(declared: string | undefined, own: string): string {
  if (!declared || declared === own || mediaType(declared).type !== 'multipart') return own;
  const media = new MIMEType(declared);
  media.params.set('boundary', mediaType(own).params.get('boundary') as string);
  return media.toString();
}
