import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MASK } from '../../src/platform/secrets/embedded.js';
import { Redactor, unredact } from '../../src/platform/secrets/redactor.js';
import { maskSettings, unmaskSettings } from '../../src/requests/masked-settings.js';

const secrets = fc.stringMatching(/^hush[a-z0-9]{4,12}$/);
const holders = fc.tuple(secrets, fc.jsonValue({ maxDepth: 2 })).map(([secret, data]) => ({
  data: JSON.parse(JSON.stringify(data)),
  url: `https://ann:${secret}@crm.example/?next=/in?token=${secret}&a=1`,
  texts: [`{"password": "${secret}"}`, `<apiKey>${secret}</apiKey>`],
  headers: { Authorization: `Bearer ${secret}` },
}));

test('redacting hides a secret wherever it stands, and can be undone', () => {
  fc.assert(
    fc.property(holders, (holder) => {
      const secret = holder.headers.Authorization.slice(7);
      const value = { early: `is ${secret}`, keyed: { [secret]: 1 }, ...holder };
      const redacted = new Redactor().redact(structuredClone(value));
      expect(JSON.stringify(redacted.shown)).not.toContain(secret);
      expect(unredact(redacted)).toEqual(value);
    }),
  );
});

test('a long list of tokens does not keep a later secret from being learnt', () => {
  const redactor = new Redactor();
  redactor.redact(Array.from({ length: 500 }, (_, at) => ({ token: `listed-${at}` })));
  redactor.redact({ token: 'hush-late' });
  expect(redactor.text('is hush-late')).toBe(`is ${MASK}`);
});

test('masked settings hide their secrets, which follow their steps', () => {
  fc.assert(
    fc.property(fc.array(holders, { maxLength: 4 }), (requests) => {
      const steps = requests.map((request, at) => ({ key: `s${at}`, type: 'http', request }));
      const masked = maskSettings(steps);
      expect(JSON.stringify(masked)).not.toContain('hush');
      expect(unmaskSettings(masked.toReversed(), steps)).toEqual(steps.toReversed());
    }),
  );
});

test('a secret follows a renamed step and a shifted list item', () => {
  const users = ['ann', 'bob'].map((name) => ({ name, password: `${name}-pass` }));
  expect(unmaskSettings(maskSettings(users).slice(1), users)).toEqual([users[1]]);
  const step = (key) => [{ key, type: 'http', request: { json: users } }];
  expect(unmaskSettings(maskSettings(step('new')), step('old'))).toEqual(step('new'));
});

test.each([{ token: MASK }, { token: [MASK] }, { url: `/?token=${MASK}` }])('%j needs a stored secret', (edited) => {
  expect(() => unmaskSettings(edited, undefined)).toThrow();
});
