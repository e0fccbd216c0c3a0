import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextPoll } from '../../src/triggers/polling/poll.rules.js';

const MINUTE = 60_000;
const situation = fc.record({
  interval: fc.integer({ min: 1, max: 200 }),
  points: fc.nat(19),
  failures: fc.nat(8),
  wait: fc.oneof(fc.constant(0), fc.nat(300)),
});

test('a poll is early only within the series and under 3 points, and never before Retry-After', () => {
  fc.assert(
    fc.property(situation, ({ interval, points, failures, wait }) => {
      const history = { lastPollAt: new Date(0), failedInSeries: failures, retryAfterMs: wait * MINUTE };
      const { at, isResend } = nextPoll(history, interval * MINUTE, points);
      const normal = interval + (points >= 15 ? 60 : points >= 10 ? 30 : points >= 3 ? 10 : 0);
      const series = [5, 15, 30, 60, 60][failures - 1];
      expect(isResend).toBe(points < 3 && series < normal && wait < normal);
      expect(at.getTime() / MINUTE).toBe(Math.max(wait, isResend ? series : normal));
    }),
    { numRuns: 1000 },
  );
});
