import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fateAfter, healthAfter, type Health } from '../../src/endpoints/delivery.rules.js';

const result = fc.constantFrom('ok', 'failed', 'blocked');

test('the count is the latest run of failures, and any run of 10 disables for good', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(12), { minLength: 1 }), fc.constantFrom('failed', 'blocked'), (runs, failure) => {
      const results = runs.flatMap((length) => ['ok', ...Array(length).fill(failure)]);
      expect(results.reduce(healthAfter, { status: 'enabled', consecutiveFailures: 0 })).toEqual({
        status: Math.max(...runs) >= 10 ? 'disabled' : 'enabled',
        consecutiveFailures: runs.at(-1),
      });
    }),
  );
});

test('only a plain failure is retried, at most twice, and never while disabled', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 4 }),
      result,
      fc.constantFrom('enabled', 'disabled'),
      (attempt, outcome, status) => {
        const health: Health = { status, consecutiveFailures: 1 };
        const fate = fateAfter(attempt, outcome, health);
        const mayRetry = outcome === 'failed' && attempt < 3;
        expect(fate.status === 'delivered').toBe(outcome === 'ok');
        expect(fate.status === 'held').toBe(mayRetry && status === 'disabled');
        expect(fate.status === 'pending').toBe(mayRetry && status === 'enabled');
      },
    ),
  );
});
