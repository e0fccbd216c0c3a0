import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binaryArray } from '../../src/platform/database/binary-array.js';
import { sharedWorld } from '../support/world.js';

const world = sharedWorld();

const VALUES = {
  bool: fc.boolean(),
  bytea: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  int: fc.integer(),
  text: fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('NULL', '{"a":"\\"é\\" 😀"}')),
  timestamptz: fc.date({ min: new Date('1950-01-01'), max: new Date('9999-01-01'), noInvalidDate: true }),
  uuid: fc.uuid(),
};

test.each(Object.keys(VALUES))('PostgreSQL reads an array of %s as it was given', async (type) => {
  const values = fc.array(fc.oneof(VALUES[type], fc.constantFrom(null, undefined)));
  await fc.assert(
    fc.asyncProperty(values, async (given) => {
      const rows = await world.sql(`SELECT unnest($1::${type}[]) AS value`, [binaryArray(type, given)]);
      expect(rows).toEqual(given.map((value) => ({ value: value ?? null })));
    }),
    { numRuns: 20 },
  );
});

test('JSON keeps its text', async () => {
  const text = '{"id": 12345678901234567890}';
  const rows = await world.sql('SELECT unnest($1::json[])::text AS value', [binaryArray('json', [text])]);
  expect(rows).toEqual([{ value: text }]);
});

test.each(['', 'not an id', '019b75a0-0000-7000-8000-00000000000000'])('"%s" is not sent as a uuid', (id) => {
  expect(() => binaryArray('uuid', [id])).toThrow();
});
