import { setTimeout as sleep } from 'node:timers/promises';

const TRANSIENT_CODE = /^(08|53|57P|40|25P03|25006|55P03|E(CONN|PIPE|NOENT|TIMEDOUT|NOTFOUND|AI_AGAIN|HOST|NET))/;
const TRANSIENT_MESSAGE = /Connection terminated|not queryable|trying to connect|Query runner already released/i;
const PAUSE_MS = 250;

/** Whether the database was away or busy, so that the same statement may work later. */
export function isTransient(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return TRANSIENT_CODE.test(String((error as { code?: unknown }).code)) || TRANSIENT_MESSAGE.test(error.message);
}

/** Waits out a database outage, for as long as `wanted` says. */
export async function persistently<T>(action: () => Promise<T>, wanted: () => boolean): Promise<T> {
  for (;;) {
    try {
      return await action();
    } catch (error) {
      if (!isTransient(error) || !wanted()) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
