import { DateTime, Duration, Info, Settings as Luxon, type DateTimeUnit, type DurationLikeObject } from 'luxon';
import { isJsonObject, type Json } from '../../platform/json/json.js';
import { ConfigError } from '../failure.js';
import { Problem, shorten } from './problem.js';
import type { Run } from './run.js';
import { asText } from './text.js';

/** As seconds this is the year 5138, as milliseconds 1973. */
const LEAST_EPOCH_MILLISECONDS = 1e11;
const LONGEST_TEXT = 200;
const UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second', 'millisecond'];

type Argument = Json | undefined;

const quote = (value: Argument): string =>
  value === undefined ? 'a missing value' : `"${shorten(asText(value), 60)}"`;
const isAbsent = (value: Argument): boolean => value === undefined || value === null || value === '';

function optionsFor(zone: Argument): { zone: string; locale: string } {
  const name = isAbsent(zone) ? 'utc' : asText(zone).trim();
  // Luxon takes these three for the machine's zone.
  if (/^(local|system|default)$/i.test(name) || !Info.normalizeZone(name).isValid) {
    throw new Problem(`${quote(zone)} is not a time zone; use a name such as "Europe/Berlin" or "UTC+2"`);
  }
  return { zone: name, locale: 'en-US' };
}

function readFormat(format: Argument): string {
  if (typeof format === 'string' && format && format.length <= LONGEST_TEXT) return format;
  throw new Problem(`a date format is text of up to ${LONGEST_TEXT} characters, such as "yyyy-MM-dd"`);
}

function readUnit(unit: Argument): DateTimeUnit {
  const name = asText(unit).trim().toLowerCase().replace(/s$/, '');
  if (!UNITS.includes(name)) throw new Problem(`${quote(unit)} is not a unit of time; use one of ${UNITS.join(', ')}`);
  return name as DateTimeUnit;
}

function readDuration(value: Argument): Duration {
  const words = typeof value === 'string' ? /^(-?\d+(?:\.\d+)?) *([a-z]+)$/i.exec(value.trim()) : null;
  const amounts = words ? [[words[2], words[1]]] : isJsonObject(value) ? Object.entries(value) : null;
  if (!amounts) {
    const duration = Duration.fromISO(asText(value).trim().toUpperCase());
    if (duration.isValid) return duration;
  } else if (amounts.length > 0 && amounts.every(([, amount]) => Number.isFinite(Number(asText(amount) || NaN)))) {
    const units = amounts.map(([unit, amount]) => [readUnit(unit), Number(amount)]);
    return Duration.fromObject(Object.fromEntries(units) as DurationLikeObject);
  }
  throw new Problem(`${quote(value)} is not a duration; write "3 days", {"days": 3} or "P3D"`);
}

function recognise(value: Argument, zone?: Argument): DateTime | undefined {
  const options = optionsFor(zone);
  const text = typeof value === 'string' && value.length <= LONGEST_TEXT ? value.trim() : '';
  if (typeof value === 'number' || /^-?\d{9,13}(\.\d+)?$/.test(text)) {
    const epoch = Number(value);
    return DateTime.fromMillis(Math.round(Math.abs(epoch) < LEAST_EPOCH_MILLISECONDS ? epoch * 1000 : epoch), options);
  }
  // ISO also allows a time alone, which would take its day from the machine's clock.
  if (/^(\d{4}-|\d{8}(T|$))/i.test(text)) {
    const iso = text
      .toUpperCase()
      .replace(/ ?(UTC|GMT)$/, 'Z')
      .replace(/^(\S+) +(?=\d)/, '$1T')
      .replace(/ (?=[+\-Z])/, '');
    return DateTime.fromISO(iso, options);
  }
  const mailDate = DateTime.fromRFC2822(text.replace(/ UTC$/, ' GMT'), options);
  return mailDate.isValid ? mailDate : DateTime.fromHTTP(text, options);
}

function toDate(value: Argument, zone?: Argument): DateTime {
  const date = recognise(value, zone);
  if (date?.isValid) return date;
  if (typeof value === 'string' && /^\s*\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b/.test(value)) {
    throw new Problem(
      `the date ${quote(value)} is ambiguous: day or month may come first; give its format, as in $parseDate(value, "dd/MM/yyyy")`,
    );
  }
  throw new Problem(
    `${quote(value)} is not a date; use ISO 8601 (2031-01-02T10:00:00Z), an HTTP date or epoch time, or $parseDate(value, format)`,
  );
}

function fromFormat(value: Argument, format: string, zone: Argument, now: Date): DateTime {
  const options = optionsFor(zone);
  // Luxon fills in what the format leaves out from its own clock.
  const clock = Luxon.now;
  Luxon.now = () => now.getTime();
  try {
    const date = DateTime.fromFormat(shorten(asText(value).trim(), LONGEST_TEXT), format, options);
    if (!date.isValid) throw new Problem(`${quote(value)} is not a date in the format ${quote(format)}`);
    return date;
  } finally {
    Luxon.now = clock;
  }
}

function toIso(date: DateTime): string {
  const iso = date.toUTC().toISO();
  if (!iso) throw new Problem('the date is out of range');
  return iso;
}

/** A date in any spelling that the date functions take, as epoch milliseconds. */
export function readDate(value: Json | undefined, field: string): number {
  try {
    return toDate(value).toMillis();
  } catch (error) {
    throw error instanceof Problem ? new ConfigError(field, error.message) : error;
  }
}

export const toMillis = (text: string): number => toDate(text).toMillis();

type DateFunction = (run: Run, date: Argument, ...rest: Argument[]) => Json | undefined;

const ifPresent =
  (work: DateFunction): DateFunction =>
  (run, date, ...rest) =>
    isAbsent(date) ? undefined : work(run, date, ...rest);

export const DATE_FUNCTIONS: Record<string, DateFunction> = {
  parseDate: ifPresent((run, date, format, zone) =>
    toIso(isAbsent(format) ? toDate(date, zone) : fromFormat(date, readFormat(format), zone, run.date)),
  ),
  formatDate: ifPresent((_run, date, format, zone) => {
    const pattern = readFormat(format);
    // Habits from other libraries would print as nonsense.
    if (/YY|\bDD\b(?=[/.-])|[/.-]DD/.test(pattern.replace(/'[^']*'/g, ''))) {
      throw new Problem(`in the format ${quote(format)}, write the year as yyyy and the day as dd`);
    }
    return toDate(date, zone).toFormat(pattern);
  }),
  addToDate: ifPresent((_run, date, duration, zone) => toIso(toDate(date, zone).plus(readDuration(duration)))),
  subtractFromDate: ifPresent((_run, date, duration, zone) => toIso(toDate(date, zone).minus(readDuration(duration)))),
  dateDiff: ifPresent((_run, from, to, unit, zone) =>
    isAbsent(to) ? undefined : toDate(to, zone).diff(toDate(from, zone), readUnit(unit)).get(readUnit(unit)),
  ),
  startOf: ifPresent((_run, date, unit, zone) => toIso(toDate(date, zone).startOf(readUnit(unit)))),
};
