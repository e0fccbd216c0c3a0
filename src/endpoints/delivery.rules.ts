import { DAY } from '../platform/clock/clock.js';

export const ANSWER_WITHIN_MS = 5000;
/** The pauses before the second and the third attempt. There is no fourth. */
export const PAUSES_MS = [0, 30_000] as const;
export const DISABLE_AT_FAILURES = 10;
export const RETIRED_SECRET_MS = DAY;

export type CallResult = 'ok' | 'failed' | 'blocked';

export interface Health {
  status: 'enabled' | 'disabled';
  consecutiveFailures: number;
}

/** A success never enables an endpoint: only its user does. */
export function healthAfter({ status, consecutiveFailures }: Health, result: CallResult): Health {
  const failures = result === 'ok' ? 0 : consecutiveFailures + 1;
  return { status: failures >= DISABLE_AT_FAILURES ? 'disabled' : status, consecutiveFailures: failures };
}

export type Fate = { status: 'delivered' | 'failed' | 'held' } | { status: 'pending'; pauseMs: number };

/** `attempt` counts from 1, and `health` already counts this attempt. */
export function fateAfter(attempt: number, result: CallResult, health: Health): Fate {
  if (result === 'ok') return { status: 'delivered' };
  const pauseMs = PAUSES_MS[attempt - 1];
  if (result === 'blocked' || pauseMs === undefined) return { status: 'failed' };
  return health.status === 'disabled' ? { status: 'held' } : { status: 'pending', pauseMs };
}
