import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasMoved } from '../../src/catalog/step-tree.js';
import { isResent, nextResendAt } from '../../src/runner/resend.rules.js';

const now = new Date('2031-03-03T13:05:00Z');
const failures = fc.constantFrom(
  { type: 'timeout', reason: 'timeout' },
  { type: 'connection', reason: 'connection' },
  { type: 'config' },
  ...[200, 302, 404].map((status) => ({ type: 'partner', status })),
  { type: 'partner', status: 429, reason: '429' },
  ...[500, 599].map((status) => ({ type: 'partner', status, reason: '5xx' })),
);
const resends = fc.array(fc.constantFrom('automatic', 'automatic', 'automatic', 'manual'));

test('the next resend follows the series, the policy and Retry-After', () => {
  fc.assert(
    fc.property(
      failures,
      resends,
      fc.subarray(['connection', '429', '5xx']),
      fc.nat(7200),
      fc.boolean(),
      ({ type, status, reason }, later, added, seconds, asDate) => {
        const [causes, resendOn] = [
          ['first', ...later],
          ['timeout', ...added],
        ];
        let left = [];
        for (const cause of causes) left = cause === 'automatic' ? left.slice(1) : [300, 900, 1800, 3600, 3600];
        const wait = resendOn.includes(reason) && left.length > 0 ? Math.max(left[0], status ? seconds : 0) : null;

        const header = asDate ? new Date(+now + seconds * 1000).toUTCString() : String(seconds);
        const response = status ? { status, headers: { 'retry-after': header } } : null;
        const due = nextResendAt({ error: { type }, response }, causes, resendOn, now);
        expect(due && (due - now) / 1000).toBe(wait);
      },
    ),
  );
});

test('a step has moved unless the new keys begin with the old ones', () => {
  const keys = fc.shuffledSubarray(['a', 'b', 'c']);
  fc.assert(
    fc.property(keys, keys, (before, after) => {
      expect(hasMoved(before, after)).toBe(!after.join('').startsWith(before.join('')));
    }),
  );
});

test("`5xx` resends a mail server's temporary refusal, and not its final one", () => {
  const refusal = (status) => ({
    error: { type: 'partner' },
    request: { method: 'SMTP' },
    response: { status, headers: {} },
  });
  expect([451, 550].map((status) => isResent(refusal(status), ['5xx']))).toEqual([true, false]);
});
