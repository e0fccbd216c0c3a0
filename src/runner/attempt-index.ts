import type { Attempt } from '../journal/records.js';

/** One step at one item of each loop around it. Attempts, resends and idempotency keys are counted by spot. */
export type Spot = Pick<Attempt, 'stepKey' | 'items'>;

export const addressOf = ({ stepKey, items = [] }: Spot): string => [stepKey, ...items].join(' ');

/** An execution's attempts by their spot. */
export class AttemptIndex {
  /** The newest attempt that had an error. */
  lastFailed: Attempt | undefined;
  /** The address that was the last to be reached for the first time: how far the execution has got. */
  frontier: string | undefined;
  private readonly byAddress = new Map<string, Attempt[]>();

  constructor(attempts: Attempt[]) {
    for (const attempt of attempts) this.add(attempt);
  }

  at(spot: Spot): Attempt[] {
    return this.byAddress.get(addressOf(spot)) ?? [];
  }

  add(attempt: Attempt): void {
    const [address, earlier] = [addressOf(attempt), this.at(attempt)];
    if (earlier.length === 0) this.frontier = address;
    if (attempt.error) this.lastFailed = attempt;
    this.byAddress.set(address, [...earlier, attempt]);
  }
}
