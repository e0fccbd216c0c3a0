import { BodyError } from './body-error.js';
import { decodeText, strictDecoder } from './charset.js';
import type { Field } from './fields.js';
import { parseHeaderValue, type HeaderValue } from './header-value.js';
import { percentDecode } from './url-encoded.js';

const MAX_PART_HEADER_BYTES = 64 * 1024;

/** The fields and files of `multipart/form-data`. Parts are handled as Latin-1: one byte in each character. */
export function* multipartFields(bytes: Buffer, { parameters }: HeaderValue): Generator<Field> {
  const boundary = parameters.get('boundary');
  if (!boundary) throw unreadable('has no boundary in its Content-Type');
  const charset = parameters.get('charset');
  const decode = strictDecoder(charset);
  const readName = (latin1: string): string => decode(Buffer.from(latin1, 'latin1'));

  for (const part of splitParts(bytes.toString('latin1'), boundary)) {
    const { header, content } = splitPart(part);
    const disposition = parseHeaderValue(header('content-disposition')).parameters;
    const name = dispositionParameter(disposition, 'name', readName);
    if (name === undefined) throw unreadable('has a part without a name');
    const fileName = dispositionParameter(disposition, 'filename', readName);
    const { type, parameters: typeParameters } = parseHeaderValue(header('content-type'));
    const data = undoTransferEncoding(content, header('content-transfer-encoding'));

    if (fileName === undefined && (type === '' || /^text\/|json$|xml$|urlencoded$/.test(type))) {
      yield { name, value: decodeText(data, typeParameters.get('charset') ?? charset) };
    } else {
      const file = { name: fileName ?? '', type: type || 'application/octet-stream' };
      yield { name, value: { ...file, size: data.length, content: data.toString('base64') } };
    }
  }
}

function* splitParts(body: string, boundary: string): Generator<string> {
  const literal = boundary.replace(/\W/g, '\\$&');
  // With CRLF framing, a bare LF before the boundary is content. With LF framing, a CR before it is.
  const first = new RegExp(`(?:^(?:\xef\xbb\xbf)?|\\n)--${literal}(?:--|[ \\t]*(\\r?\\n))`).exec(body);
  if (!first) throw unreadable('does not hold the boundary that its Content-Type names');
  const [opening, lineEnd] = first;
  if (lineEnd === undefined) return;

  let start = first.index + opening.length;
  const delimiters = new RegExp(`${lineEnd}--${literal}(?:(--)[ \\t]*(?:\\r?\\n|\\r?$)|[ \\t]*${lineEnd})`, 'g');
  delimiters.lastIndex = start;
  for (const match of body.matchAll(delimiters)) {
    yield body.slice(start, match.index);
    if (match[1]) return;
    start = match.index + match[0].length;
  }
  throw unreadable('is cut short: its closing boundary is missing');
}

function splitPart(part: string): { header: (name: string) => string | undefined; content: string } {
  const gap = /\r?\n(?:\r?\n|$)/.exec(part);
  if (!gap || gap.index > MAX_PART_HEADER_BYTES) throw unreadable('has a part whose headers do not end');
  const lines = part
    .slice(0, gap.index)
    .replace(/\r?\n[ \t]/g, ' ')
    .split(/\r?\n/);
  return {
    header: (name) => lines.find((line) => line.toLowerCase().startsWith(`${name}:`))?.slice(name.length + 1),
    content: part.slice(gap.index + gap[0].length),
  };
}

/** Prefers the RFC 8187 spelling, `filename*=UTF-8''...`. Browsers escape quotes and line breaks in the plain one. */
function dispositionParameter(
  parameters: Map<string, string>,
  key: string,
  readName: (latin1: string) => string,
): string | undefined {
  const extended = /^([\w-]+)'[\w-]*'(.*)$/.exec(parameters.get(`${key}*`) ?? '');
  if (extended) return percentDecode(extended[2] ?? '', strictDecoder(extended[1]));
  const plain = parameters.get(key);
  return plain && readName(plain.replace(/%(?:22|0D|0A)/g, decodeURIComponent));
}

function undoTransferEncoding(content: string, header = ''): Buffer {
  const encoding = header.trim().toLowerCase();
  if (encoding === 'base64') return Buffer.from(content, 'base64');
  if (encoding !== 'quoted-printable') return Buffer.from(content, 'latin1');
  const latin1 = content.replace(/=(?:\r?\n|([\da-f]{2}))/gi, (_escape, hex?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : '',
  );
  return Buffer.from(latin1, 'latin1');
}

function unreadable(problem: string): BodyError {
  return new BodyError('unreadable', `The multipart body ${problem}`);
}
