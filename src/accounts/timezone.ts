import { IANAZone } from 'luxon';

const ABBREVIATION = /^(us|gmt|utc|uct|gb|nz|prc|roc|rok|[ecmp][sd]t|[cemw]et|hst)$/i;
/** Intl knows more names of three letters than IANA does, and takes BST for Bangladesh. */
const AMBIGUOUS = /^(?!utc|uct|gmt|[cemw]et|[emh]st|prc|ro[ck])[a-z]{3}$/i;

/** The zone's name in its proper letter case, or null. An alias stays an alias: Intl would turn Kyiv into Kiev. */
export function zoneName(given: string): string | null {
  const name = given.trim().replaceAll(' ', '_');
  if (!/^[a-z]/i.test(name) || AMBIGUOUS.test(name) || !IANAZone.isValidZone(name)) return null;
  const resolved = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  if (resolved.toLowerCase() === name.toLowerCase()) return resolved;
  return name.replace(/([a-z])([a-z]*)/gi, (part, first: string, rest: string) =>
    ABBREVIATION.test(part) ? part.toUpperCase() : first.toUpperCase() + rest.toLowerCase(),
  );
}
