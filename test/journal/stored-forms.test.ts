import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shorten, spellOut } from '../../src/journal/shorthand.js';

test('shorthand gives any JSON text back', () => {
  const phrase = fc.constantFrom('Could not connect to ', '; charset=utf-8', '\x01\n', '"},"body":');
  const text = fc.array(fc.oneof(phrase, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, fc.jsonValue(), (message, body) => {
      const json = JSON.stringify({ error: { type: 'connection', message }, body });
      expect(spellOut(shorten(json))).toBe(json);
      expect(shorten(json).length).toBeLessThan(json.length);
    }),
  );
});

test('stored codes keep their meaning', () => {
  expect(spellOut('{\x0cconnection\x0d\x0fx"}}')).toBe(
    '{"error":{"type":"connection","message":"Could not connect to x"}}',
  );
});
