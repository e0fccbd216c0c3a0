import { resendReasonOf } from '../journal/resend-reason.rules.js';
import { DAY, MINUTE, plus, SECOND } from '../platform/clock/clock.js';
import { defineMessages, type Message } from '../platform/messages/messages.js';

const messages = defineMessages('resend', {
  stepMoved: {
    en: 'The step is no longer where it failed. To resend it, the steps must begin with: {steps}.',
    ru: 'Шаг уже не на том месте, где произошла ошибка. Для переотправки шаги должны начинаться так: {steps}.',
  },
});

/** The pause before each automatic resend, from the attempt before it. */
export const SERIES_MINUTES = [5, 15, 30, 60, 60] as const;
/** A `Retry-After` past this is taken for a mistake, and cut to it. */
const LONGEST_RETRY_AFTER_MS = 7 * DAY;

interface Failed {
  error?: { type: string } | null;
  request?: { method: string } | null;
  response?: { status: number; headers: Record<string, string> } | null;
}

/** Whether the bundle's `resendOn` covers this error. */
export function isResent({ error, request, response }: Failed, resendOn: readonly string[]): boolean {
  const reason = resendReasonOf(error?.type, response?.status ?? 0, request?.method === 'SMTP');
  return reason !== null && resendOn.includes(reason);
}

/** `Retry-After` is either seconds or a date. */
export function retryAfterMs({ response }: Failed, now: Date): number {
  const header = response?.headers['retry-after']?.trim() ?? '';
  const wait = /^[\d.]+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - now.getTime();
  return wait > 0 ? Math.min(Math.ceil(wait), LONGEST_RETRY_AFTER_MS) : 0;
}

/** The pause before the next automatic resend, or null when the series is used up. */
export function seriesPauseMs(resendsDone: number): number | null {
  const minutes = SERIES_MINUTES[resendsDone];
  return minutes === undefined ? null : minutes * MINUTE;
}

/** `causes` are those of the step's attempts, the failed one last. A manual resend begins a new series. */
export function nextResendAt(
  failed: Failed,
  causes: readonly string[],
  resendOn: readonly string[],
  now: Date,
): Date | null {
  const resendsDone = causes.length - 1 - causes.findLastIndex((cause) => cause !== 'automatic');
  const pause = isResent(failed, resendOn) ? seriesPauseMs(resendsDone) : null;
  return pause === null ? null : plus(now, Math.max(pause, retryAfterMs(failed, now)));
}

export function movedMessage(failedAfter: readonly string[]): Message {
  return messages.stepMoved({ steps: failedAfter.join(', ') });
}
