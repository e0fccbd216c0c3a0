import fc from 'fast-check';
import { expect, test } from 'vitest';
import { saysItFailed, serviceText } from '../../src/requests/answer.rules.js';
import { buildUrl, urlProblem } from '../../src/requests/url.js';

test('any value comes back out of its path segment and its parameter', () => {
  const values = fc.oneof(fc.string({ minLength: 1 }), fc.string({ unit: 'binary', minLength: 1 }));
  fc.assert(
    fc.property(values, (value) => {
      fc.pre(value !== '.' && value !== '..');
      const parts = [{ literal: '/a/' }, { value }, { literal: '/b?q=' }, { value }];
      const url = buildUrl(parts, 'https://crm.example/v1/?v=2#top', 'url');
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'v1', 'a', value, 'b']);
      expect([url.host, url.hash, ...url.searchParams]).toEqual(['crm.example', '', ['q', value], ['v', '2']]);
    }),
  );
});

test.each(['{{ a }}', 'https://{{ a }}/', 'https://crm.example{{ a }}', 'https://\t/{{ a }}.example'])(
  'a value cannot choose the host in %j',
  (template) => expect(urlProblem(template, true)).not.toBeNull(),
);

test('an error field fails a body just when it is at the top and not empty', () => {
  const names = fc.constantFrom('error', 'error_description', 'errors', 'execute_errors');
  fc.assert(
    fc.property(names, fc.jsonValue({ maxDepth: 2 }), (name, value) => {
      const body = JSON.parse(JSON.stringify({ [name]: value }));
      expect(saysItFailed(body)).toBe(!['null', 'false', '0', '""', '[]', '{}'].includes(JSON.stringify(value)));
      expect([saysItFailed({ data: body }), saysItFailed([body])]).toEqual([false, false]);
      expect(serviceText({ status: 500, headers: {}, body })).not.toBe('');
    }),
  );
});

test.each([{ ok: false }, { success: false }, { hasErrors: true }, { status: 'error' }])('%j has failed', (body) => {
  expect(saysItFailed(body)).toBe(true);
});
