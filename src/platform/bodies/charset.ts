// Node 20's own TextDecoder reads windows-1252 as Latin-1, and loses the euro sign.
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { BodyError } from './body-error.js';

export function decodeText(bytes: Buffer, charset: string | undefined, { keepMark = false } = {}): string {
  const label = charset || 'utf-8';
  try {
    return new TextDecoder(label, { fatal: true, ignoreBOM: keepMark }).decode(bytes);
  } catch (error) {
    const shown = label.slice(0, 40);
    throw new BodyError(
      'unreadable',
      error instanceof RangeError
        ? `The charset "${shown}" is not supported`
        : `The body has bytes that are not valid ${shown}: name its real charset in Content-Type`,
    );
  }
}
