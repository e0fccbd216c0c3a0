import type { Attempt } from './records.js';

/** One step at one item of each loop around it. Attempts, resends and idempotency keys are counted by address. */
export type StepAddress = Pick<Attempt, 'stepKey' | 'items'>;

export const addressText = ({ stepKey, items }: StepAddress): string =>
  items ? [stepKey, ...items].join(' ') : stepKey;
