import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { column } from '../../platform/database/row-shape.js';
import { ConfigError } from '../../platform/failure.js';
import { defineMessages } from '../../platform/messages/messages.js';
import { Postponed } from '../../platform/queue/postponed.js';
import { ConnectionStore, type OpenConnection } from '../connection-store.js';
import { grant, type Pace, type Verdict, type Waiter } from './pace.rules.js';

const messages = defineMessages('connection', {
  limitUsedUp: {
    en: 'the connection "{name}" has used its limit up; try again later',
    ru: 'подключение «{name}» исчерпало свой лимит; повторите позже',
  },
});

const LOOK_AGAIN_MS = 900;
const LONGEST_URGENT_WAIT_MS = 3000;

/** No row comes back if the connection has been deleted. */
const LOCK = `
  INSERT INTO connection_paces (connection_id, pace)
  SELECT id, '{"sent":[]}' FROM connections WHERE id = $1 FOR KEY SHARE
  ON CONFLICT (connection_id) DO UPDATE SET pace = connection_paces.pace
  RETURNING pace, (extract(epoch FROM clock_timestamp()) * 1000)::float8 AS now`;

/** How a caller can wait. One that gives neither has a person waiting for it: it goes first, and gives up soon. */
export interface Patience {
  /** Called while waiting to send; it throws to give up. */
  stillWanted?: () => Promise<void>;
  /** The execution that can be suspended for a long wait. It keeps its place in line under this id. */
  executionId?: string;
}

/** This process's waiters for one connection, each with the function that tells it the next verdict. */
type Round = Map<Waiter, (verdict: Promise<Verdict>) => void>;

/**
 * Holds connections to their rate limits. The line is in the database, and one statement asks for all of a process's
 * waiters. Nothing is reserved ahead, so an edit of the limit applies to those who are waiting.
 */
@Injectable()
export class Pacer {
  private readonly nextRounds = new Map<string, Round>();

  constructor(
    private readonly db: Database,
    private readonly store: ConnectionStore,
  ) {}

  /** Returns when a request may be sent, and says whether it had to wait. Throws `Postponed` instead of a long wait. */
  async waitForRoom(connection: OpenConnection, { stillWanted, executionId }: Patience): Promise<boolean> {
    if (!connection.rateLimit) return false;
    const waiter = { id: executionId ?? randomUUID(), isUrgent: !stillWanted, canSuspend: executionId !== undefined };
    const since = performance.now();
    for (let hasWaited = false; ; hasWaited = true) {
      const verdict = await this.ask(connection, waiter);
      if (verdict.type === 'send') return hasWaited;
      if (verdict.type === 'suspend') throw new Postponed(verdict.ms);
      if (waiter.isUrgent && performance.now() - since >= LONGEST_URGENT_WAIT_MS) {
        throw new ConfigError('rateLimit', messages.limitUsedUp({ name: connection.name }));
      }
      await sleep(Math.min(verdict.ms, LOOK_AGAIN_MS));
      await stillWanted?.();
    }
  }

  private ask(connection: OpenConnection, waiter: Waiter): Promise<Verdict> {
    return new Promise((resolve) => {
      const round = this.nextRounds.get(connection.id);
      if (round) round.set(waiter, resolve);
      else void this.serve(connection, new Map([[waiter, resolve]]));
    });
  }

  /** Those who ask during one round share the next. */
  private async serve(connection: OpenConnection, first: Round): Promise<void> {
    for (let round = first; round.size > 0;) {
      const next: Round = new Map();
      this.nextRounds.set(connection.id, next);
      const verdicts = this.judge(connection, [...round.keys()]);
      for (const [{ id }, tell] of round) tell(verdicts.then((all) => all.get(id) ?? { type: 'send' }));
      await Promise.allSettled([verdicts]);
      round = next;
    }
    this.nextRounds.delete(connection.id);
  }

  /** Gives no verdicts if the connection no longer has a limit. */
  private async judge({ id, workspaceId }: OpenConnection, waiters: Waiter[]): Promise<Map<string, Verdict>> {
    const rateLimit = (await this.store.find(workspaceId, id))?.rateLimit;
    if (!rateLimit) return new Map();
    return this.db.transaction(async (tx) => {
      const [row] = await tx.rows({ pace: column.json.as<Pace>(), now: column.number }, LOCK, [id]);
      if (!row) return new Map<string, Verdict>();
      const { pace, verdicts } = grant(row.pace, rateLimit, waiters, row.now);
      await tx.query('UPDATE connection_paces SET pace = $2 WHERE connection_id = $1', [id, JSON.stringify(pace)]);
      return verdicts;
    });
  }
}
