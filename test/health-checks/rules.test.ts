import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { dailyCheckStops, weeklyCheckStops } from '../../src/health-checks/check.rules.js';
import { afterCheck, afterMove, noonFrom, weeklyDueAfter } from '../../src/health-checks/noon.rules.js';

const HOUR = 3_600_000;
const zones = fc.constantFrom(...Intl.supportedValuesOf('timeZone'));
const times = fc.date({ min: new Date('2030-01-01'), max: new Date('2034-01-01'), noInvalidDate: true });
const local = (time, zone) => DateTime.fromJSDate(time, { zone });
const daysBetween = (from, to, zone) =>
  (Date.parse(local(to, zone).toISODate()) - Date.parse(local(from, zone).toISODate())) / (24 * HOUR);
const later = (time, hours) => new Date(time.getTime() + hours * HOUR);
const holds = (...parts) => fc.assert(fc.property(...parts));

test('one success spares a bundle from both checks, and without one only the thresholds matter', () => {
  holds(fc.nat(120), fc.integer({ min: 1 }), (errors, successes) => {
    expect(dailyCheckStops({ failedExecutions: errors, soundExecutions: successes })).toBe(false);
    expect(weeklyCheckStops({ errors, successes })).toBe(false);
    expect(dailyCheckStops({ failedExecutions: errors, soundExecutions: 0 })).toBe(errors >= 51);
    expect(weeklyCheckStops({ errors, successes: 0 })).toBe(errors >= 1);
  });
});

test('the next noon is the first local 12:00, and falls on a quarter of an hour as the counters need', () => {
  holds(times, zones, (time, zone) => {
    const noon = noonFrom(time, zone);
    expect(local(noon, zone).toFormat('HH:mm:ss.SSS')).toBe('12:00:00.000');
    expect(noon >= time).toBe(true);
    expect(local(noon, zone).minus({ days: 1 }).toJSDate() < time).toBe(true);
    expect(noon.getTime() % (HOUR / 4)).toBe(0);
  });
});

test('however late a check is, the next one is at the first noon after it', () => {
  holds(times, zones, fc.nat(500), (time, timezone, hours) => {
    const nextNoonAt = noonFrom(time, timezone);
    const now = later(nextNoonAt, hours);
    const next = afterCheck({ timezone, nextNoonAt, lastDate: null }, now);
    expect(next.nextNoonAt).toEqual(noonFrom(new Date(now.getTime() + 1), timezone));
  });
});

test('a move never repeats a date, whether or not its check has run yet', () => {
  holds(times, zones, zones, fc.nat(20), fc.boolean(), (time, from, to, hours, hasRun) => {
    const due = { timezone: from, nextNoonAt: noonFrom(time, from), lastDate: null };
    const now = later(due.nextNoonAt, hours);
    const next = hasRun ? afterMove(afterCheck(due, now), to, now) : afterCheck(afterMove(due, to, now), now);
    expect(local(next.nextNoonAt, to).toISODate() > local(due.nextNoonAt, from).toISODate()).toBe(true);
  });
});

test('the weekly check keeps to every seventh noon', () => {
  holds(times, zones, fc.nat(500), (time, zone, hours) => {
    const noon = noonFrom(time, zone);
    const now = later(noon, hours);
    const next = noonFrom(weeklyDueAfter(noon, zone, now), zone);
    expect(daysBetween(noon, next, zone) % 7).toBe(0);
    expect(next > now && daysBetween(now, next, zone) <= 7).toBe(true);
  });
});
