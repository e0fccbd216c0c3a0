const TEXT_TYPE = 25;
const HEADER_BYTES = 20;

/** A `text[]` parameter in PostgreSQL's binary form, which spares both sides escaping every quote of a JSON text. */
export function textArray(texts: (string | undefined)[]): Buffer {
  const size = texts.reduce((sum, text) => sum + 4 + Buffer.byteLength(text ?? ''), HEADER_BYTES);
  const array = Buffer.allocUnsafe(size);
  const [dimensions, hasNulls, firstIndex] = [1, 1, 1];
  let at = 0;
  for (const field of [dimensions, hasNulls, TEXT_TYPE, texts.length, firstIndex]) at = array.writeInt32BE(field, at);
  for (const text of texts) {
    const length = text === undefined ? -1 : array.write(text, at + 4);
    at = array.writeInt32BE(length, at) + Math.max(length, 0);
  }
  return array;
}
