import { DateTime } from 'luxon';
import { DAY } from '../platform/clock/clock.js';

const HALF_DAY_MS = DAY / 2;

export interface Noons {
  timezone: string;
  nextNoonAt: Date;
  /** The last local date that was checked, as `2031-03-04`. */
  lastDate: string | null;
}

const local = (time: Date, zone: string): DateTime => DateTime.fromJSDate(time, { zone });
const dateOf = (time: DateTime): string => time.toISODate() as string;
const noonOf = (day: DateTime): DateTime => day.set({ hour: 12, minute: 0, second: 0, millisecond: 0 });

/** The first noon at or after `time`, on a date later than `lastDate`. */
export function noonFrom(time: Date, zone: string, lastDate: string | null = null): Date {
  let noon = noonOf(local(time, zone));
  while (noon.toMillis() < time.getTime() || dateOf(noon) <= (lastDate ?? '')) noon = noonOf(noon.plus({ days: 1 }));
  return noon.toJSDate();
}

/** However many noons were missed, one check makes up for them all. */
export function afterCheck({ timezone, lastDate }: Noons, now: Date): Noons {
  const today = local(now, timezone);
  const checked = dateOf(today.hour >= 12 ? today : today.minus({ days: 1 }));
  const date = lastDate && lastDate > checked ? lastDate : checked;
  return { timezone, lastDate: date, nextNoonAt: noonFrom(now, timezone, date) };
}

/**
 * A date that was checked in the old zone is not checked again, and one whose noon the move jumped over is due now.
 * Before a user's first check, that takes a bundle that was running at that noon: `runningSince` is the earliest start.
 */
export function afterMove(noons: Noons, timezone: string, now: Date, runningSince: Date = now): Noons {
  // The check that is already due stands for its date in the old zone.
  if (noons.nextNoonAt <= now) return { ...noons, timezone, lastDate: afterCheck(noons, now).lastDate };
  const midnight = local(now, timezone).startOf('day').toJSDate();
  const from = noons.lastDate || runningSince < midnight ? midnight : runningSince;
  return { ...noons, timezone, nextNoonAt: noonFrom(from, timezone, noons.lastDate) };
}

/** The time from which the weekly check is due again: half a day early, so that a change of zone still finds its noon. */
export function weeklyDueAfter(checkedNoon: Date, zone: string, now: Date): Date {
  let noon = local(checkedNoon, zone);
  do noon = noonOf(noon.plus({ days: 7 }));
  while (noon.toMillis() <= now.getTime());
  return new Date(noon.toMillis() - HALF_DAY_MS);
}
