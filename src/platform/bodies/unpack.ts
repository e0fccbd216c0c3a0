import type { Transform } from 'node:stream';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { defineMessages } from '../messages/messages.js';
import { BodyError } from './body-error.js';
import { tooLong } from './limits.js';

const messages = defineMessages('unpack', {
  tooManyLayers: {
    en: 'The body is packed more than {limit} times',
    ru: 'Тело сжато больше {limit, plural, one {# раза} other {# раз}}',
  },
  unsupported: {
    en: 'Content-Encoding {encoding} is not supported: use gzip, deflate or br',
    ru: 'Content-Encoding {encoding} не поддерживается: используйте gzip, deflate или br',
  },
  damaged: {
    en: 'The body is cut short or is not the {encoding} data that Content-Encoding says',
    ru: 'Тело оборвано или не является данными {encoding}, как указано в Content-Encoding',
  },
});

/** One compression format, for a body in memory and for one that is read in pieces. */
interface Codec {
  unpack: (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;
  createStream: (options: { chunkSize: number }) => Transform;
}

const GZIP: Codec = { unpack: promisify(zlib.gunzip), createStream: zlib.createGunzip };
const BROTLI: Codec = { unpack: promisify(zlib.brotliDecompress), createStream: zlib.createBrotliDecompress };
const DEFLATE: Codec = { unpack: promisify(zlib.inflate), createStream: zlib.createInflate };
const RAW_DEFLATE: Codec = { unpack: promisify(zlib.inflateRaw), createStream: zlib.createInflateRaw };

const MAX_LAYERS = 3;
/** Senders also put their charset or "none" into Content-Encoding. */
const NOT_PACKED = new Set(['', 'identity', 'none', 'utf-8', 'utf8']);

export const damaged = (encoding: string): BodyError => new BodyError('unreadable', messages.damaged({ encoding }));

/** The layers of a Content-Encoding, from the outermost. Throws a `BodyError` if they are too many. */
export function layersOf(contentEncoding: string | undefined): string[] {
  if (!contentEncoding) return [];
  const layers = contentEncoding
    .split(',')
    .map((layer) => layer.trim().toLowerCase())
    .filter((layer) => !NOT_PACKED.has(layer));
  if (layers.length > MAX_LAYERS) throw new BodyError('unreadable', messages.tooManyLayers({ limit: MAX_LAYERS }));
  return layers.reverse();
}

/** Senders mean two formats by "deflate", which the first bytes tell apart. Throws a `BodyError`. */
export function codecOf(encoding: string, start: Buffer): Codec {
  if (encoding === 'gzip' || encoding === 'x-gzip') return GZIP;
  if (encoding === 'br') return BROTLI;
  if (encoding === 'deflate') return hasZlibHeader(start) ? DEFLATE : RAW_DEFLATE;
  throw new BodyError('unreadable', messages.unsupported({ encoding: JSON.stringify(encoding.slice(0, 40)) }));
}

/** Undoes a Content-Encoding, and stops as soon as the result passes `maxBytes`. */
export async function unpack(bytes: Buffer, contentEncoding: string | undefined, maxBytes: number): Promise<Buffer> {
  let result = bytes;
  for (const layer of layersOf(contentEncoding)) {
    if (result.length > 0) result = await unpackLayer(result, layer, maxBytes);
  }
  if (result.length > maxBytes) throw tooLong(maxBytes);
  return result;
}

/** Like `unpack`, but gives null for a result past `maxBytes`. */
export function unpackWithin(
  bytes: Buffer,
  contentEncoding: string | undefined,
  maxBytes: number,
): Promise<Buffer | null> {
  return unpack(bytes, contentEncoding, maxBytes).catch((error: unknown) => {
    if (error instanceof BodyError && error.kind === 'too_large') return null;
    throw error;
  });
}

async function unpackLayer(bytes: Buffer, encoding: string, maxBytes: number): Promise<Buffer> {
  const codec = codecOf(encoding, bytes);
  try {
    return await codec.unpack(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLong(maxBytes);
    throw damaged(encoding);
  }
}

/** RFC 1950: method 8, and a first word that divides by 31. */
function hasZlibHeader(bytes: Buffer): boolean {
  return bytes.length >= 2 && (bytes.readUInt8(0) & 0x0f) === 8 && bytes.readUInt16BE(0) % 31 === 0;
}
