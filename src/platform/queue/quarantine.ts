import { LRUCache } from 'lru-cache';
import { isTransient } from '../database/transient.js';
import type { Log } from '../log.js';

const PAUSE_MS = 60_000;

/** Keeps one user's fault from a duty's other users: it is logged, and that user is left out for a minute. */
export class Quarantine {
  private readonly failed = new LRUCache<string, true>({ max: 10_000, ttl: PAUSE_MS });

  constructor(
    private readonly duty: string,
    private readonly log: Log,
  ) {}

  get userIds(): string[] {
    return [...this.failed.keys()];
  }

  async attempt(userId: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (isTransient(error)) throw error;
      this.failed.set(userId, true);
      this.log.error('A duty failed for one user', error, { duty: this.duty, userId });
    }
  }
}
