import { setImmediate as nextIteration } from 'node:timers/promises';

let end: Promise<void> | undefined;

/** Resolves once the event loop has read every socket that was ready, for all who wait together. */
export function endOfIteration(): Promise<void> {
  return (end ??= nextIteration().then(() => (end = undefined)));
}
