import type { RateLimit } from '../connection.schemas.js';

/** A process that has not asked for this long has died, and its places in line are void. */
const PLACES_KEPT_MS = 3000;
/** Sends close in time share an entry, so that a limit of thousands is stored as compactly as a small one. */
const ENTRIES_PER_WINDOW = 100;
/** Requests do not all take equally long to arrive, and the service counts them on arrival. */
const MARGIN_MS = 50;

/** Times are epoch milliseconds on the database's clock. */
export interface Pace {
  sent: { at: number; count: number }[];
  /** For each process, when its waiters arrived. */
  lines: { process: string; askedAt: number; arrivals: number[] }[];
}

export interface Grant {
  pace: Pace;
  /** How many of the asking process's waiters may send, from the front. */
  granted: number;
  /** Until the window has more room. */
  waitMs: number;
}

/** Gives the room in a sliding window to those who came first, in whichever process. `arrivals` are in order. */
export function grant(pace: Pace, limit: RateLimit, process: string, arrivals: number[], now: number): Grant {
  const windowMs = limit.perSeconds * 1000 + MARGIN_MS;
  const sent = pace.sent.filter(({ at }) => at + windowMs > now);
  const lines = pace.lines.filter((line) => line.process !== process && line.askedAt + PLACES_KEPT_MS > now);
  const room = limit.requests - sent.reduce((sum, { count }) => sum + count, 0);
  const others = lines.flatMap((line) => line.arrivals);
  const granted = arrivals.filter(
    (arrival, place) => place < room && place + others.filter((other) => other < arrival).length < room,
  ).length;

  if (granted > 0) {
    const sliceOf = (time: number): number => Math.floor((time * ENTRIES_PER_WINDOW) / windowMs);
    const last = sent.at(-1);
    const merged = last && sliceOf(last.at) === sliceOf(now) ? sent.pop() : undefined;
    sent.push({ at: now, count: granted + (merged?.count ?? 0) });
  }
  if (granted < arrivals.length) lines.push({ process, askedAt: now, arrivals: arrivals.slice(granted) });
  return { pace: { sent, lines }, granted, waitMs: (sent[0]?.at ?? now) + windowMs - now };
}
