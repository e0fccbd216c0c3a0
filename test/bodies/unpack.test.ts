import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { unpack } from '../../src/platform/bodies/unpack.js';

const plain = Buffer.from('x'.repeat(1000));

test.each([
  [undefined, plain],
  ['Identity', plain],
  ['GZIP', gzipSync(plain)],
  ['x-gzip', gzipSync(plain)],
  ['deflate', deflateSync(plain)],
  ['deflate', deflateRawSync(plain)],
  ['br', brotliCompressSync(plain)],
  ['gzip, br', brotliCompressSync(gzipSync(plain))],
])('%s is unpacked up to the limit and no further', async (encoding, packed) => {
  expect(await unpack(packed, encoding, 1000)).toEqual(plain);
  await expect(unpack(packed, encoding, 999)).rejects.toMatchObject({
    kind: 'too_large',
    message: expect.stringMatching(/999 bytes.*MAX_BODY_BYTES/),
  });
});

test.each([
  ['gzip', gzipSync(plain).subarray(0, 15)],
  ['br', plain],
  ['zstd', plain],
])('bad or unknown %s is unreadable', async (encoding, packed) => {
  await expect(unpack(packed, encoding, 1000)).rejects.toMatchObject({
    kind: 'unreadable',
    message: expect.stringContaining(encoding),
  });
});

test('an empty body stays empty under any encoding', async () => {
  expect(await unpack(Buffer.alloc(0), 'gzip', 10)).toHaveLength(0);
});
