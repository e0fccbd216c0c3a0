import { TextDecoder } from 'node:util';
import { BodyError } from './body-error.js';

export type Decode = (bytes: Buffer) => string;

const BYTE_ORDER_MARKS = [
  { charset: 'utf-8', mark: Buffer.from([0xef, 0xbb, 0xbf]) },
  { charset: 'utf-16le', mark: Buffer.from([0xff, 0xfe]) },
  { charset: 'utf-16be', mark: Buffer.from([0xfe, 0xff]) },
];

/** A byte-order mark outranks every declared charset. */
export function markedCharset(bytes: Buffer): string | undefined {
  return BYTE_ORDER_MARKS.find(({ mark }) => bytes[0] === mark[0] && mark.equals(bytes.subarray(0, mark.length)))
    ?.charset;
}

export function decodeText(bytes: Buffer, declaredCharset: string | undefined): string {
  return strictDecoder(markedCharset(bytes) ?? declaredCharset, { keepMark: false })(bytes);
}

export function strictDecoder(charset: string | undefined, { keepMark = true } = {}): Decode {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(charset || 'utf-8', { fatal: true, ignoreBOM: keepMark });
  } catch {
    throw new BodyError('unreadable', `The charset ${JSON.stringify(charset?.slice(0, 40))} is not supported`);
  }
  return (bytes) => {
    try {
      return decodeWith(decoder, bytes);
    } catch {
      const advice = 'name its real charset in Content-Type';
      throw new BodyError('unreadable', `The body has bytes that are not valid ${decoder.encoding}: ${advice}`);
    }
  };
}

export function decodeWith(decoder: TextDecoder, bytes: Buffer): string {
  // Outside stream mode, Node 20 reads windows-1252 as Latin-1 and loses the euro sign and curly quotes.
  return decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' });
}
