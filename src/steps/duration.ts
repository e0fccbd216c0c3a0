import { Duration } from 'luxon';

const UNITS = { s: 'seconds', m: 'minutes', h: 'hours', d: 'days', w: 'weeks' } as const;
const PART =
  /(\d+(?:\.\d+)?)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])/g;

/** Seconds as a number, ISO 8601 (`PT90M`) or words (`1 day`, `2h 30m`). Null for anything else. */
export function readDuration(given: string): Duration | null {
  const text = given.trim().toLowerCase();
  if (text.length > 100) return null;
  if (/^\d+(\.\d+)?$/.test(text)) return Duration.fromObject({ seconds: Number(text) });
  if (/^p[^-]*\d[^-]*$/.test(text)) {
    const duration = Duration.fromISO(text.toUpperCase());
    return duration.isValid ? duration : null;
  }
  const parts = [...text.matchAll(PART)];
  if (parts.length === 0 || !/^(\s|, |and)*$/.test(text.replace(PART, ''))) return null;
  return parts.reduce(
    (sum, [, amount, unit = '']) => sum.plus({ [UNITS[unit[0] as keyof typeof UNITS]]: Number(amount) }),
    Duration.fromMillis(0),
  );
}
