import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { nextRun } from '../../src/triggers/schedule/cron.rules.js';

function runs(cron, zone, from, count) {
  let time = new Date(from);
  return Array.from({ length: count }, () => (time = nextRun(cron, zone, time)));
}

test.each([
  ['30 2 * * *', '2031-03-29T12:00Z', ['03-30T01:30', '03-31T00:30']],
  ['30 2 * * *', '2031-03-30T01:10Z', ['03-30T01:30']],
  ['0 2,3 * * *', '2031-03-29T12:00Z', ['03-30T01:00', '03-31T00:00']],
  ['30 2 * * *', '2031-10-25T12:00Z', ['10-26T00:30', '10-27T01:30']],
  ['30 2 * * *', '2031-10-26T01:10Z', ['10-27T01:30']],
  ['*/30 * * * *', '2031-10-26T00:10Z', ['10-26T00:30', '10-26T01:00', '10-26T01:30', '10-26T02:00']],
  ['15 * * * *', '2031-03-30T00:00Z', ['03-30T00:15', '03-30T01:15', '03-30T02:15']],
  ['0 9 * * mon-fri', '2031-03-07T09:00Z', ['03-10T08:00']],
  ['0 12 29 2 *', '2032-03-01T00:00Z', ['02-29T11:00']],
])('in Berlin, "%s" after %s fires at %j UTC', (cron, from, expected) => {
  const times = runs(cron, 'Europe/Berlin', from, expected.length);
  expect(times.map((time) => time.toISOString().slice(5, 16))).toEqual(expected);
});

test('a daily time fires once on each day around a change of the clocks', () => {
  const change = fc.constantFrom(
    ['America/New_York', '2031-03-07'],
    ['America/New_York', '2031-10-31'],
    ['America/Santiago', '2031-09-05'],
    ['Australia/Lord_Howe', '2031-04-04'],
    ['Australia/Lord_Howe', '2031-10-03'],
  );
  fc.assert(
    fc.property(change, fc.nat(3), fc.nat(59), ([zone, date], hour, minute) => {
      const start = DateTime.fromISO(date, { zone });
      const times = runs(`${minute} ${hour} * * *`, zone, start.toMillis() - 1, 5);
      const days = times.map((time) => DateTime.fromJSDate(time, { zone }).ordinal - start.ordinal);
      expect(days).toEqual([0, 1, 2, 3, 4]);
    }),
  );
});
