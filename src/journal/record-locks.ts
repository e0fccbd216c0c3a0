import { Injectable } from '@nestjs/common';
import { Clock, MINUTE } from '../platform/clock/clock.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { column } from '../platform/database/row-shape.js';
import { write, type GroupWriter, type Write } from '../platform/database/write.js';
import { Postponed } from '../platform/queue/postponed.js';
import { Cipher } from '../platform/secrets/cipher.js';

const SHORTEST_WAIT_MS = 250;
/** A holder that waits for a resend may be cancelled meanwhile. */
const LONGEST_WAIT_MS = MINUTE;

/**
 * A lock `l` lasts for one attempt and until the next, which asks again. It holds only while its execution `e` is sure
 * to go on by itself, so no crash, failure, stop or cancel has to release it, and no two can wait for each other.
 */
const IS_HELD = `
  l.waits_for IS NULL AND e.attempt_count <= l.attempt_count + 1 AND (
    e.status = 'running' OR
    e.status IN ('queued', 'retrying') AND e.behind IS NULL AND (SELECT status FROM bundles WHERE id = e.bundle_id) = 'running')`;

const ASK = `
  WITH holder AS (
    SELECT e.id, e.due_at FROM record_locks l JOIN executions e ON e.id = l.execution_id
    WHERE l.records && $2 AND e.id <> $1 AND ${IS_HELD} LIMIT 1
  ), noted AS (
    INSERT INTO record_locks (execution_id, records, attempt_count, waits_for)
    SELECT id, $2, attempt_count, (SELECT id FROM holder) FROM executions WHERE id = $1
    ON CONFLICT (execution_id) DO UPDATE SET
      records = excluded.records, attempt_count = excluded.attempt_count, waits_for = excluded.waits_for
  )
  SELECT due_at FROM holder`;

const AWAITED = 'SELECT waits_for FROM record_locks WHERE execution_id = $1 AND attempt_count = $2';

/** Lets one execution at a time look a record up and create it, over all bundles and processes. */
@Injectable()
export class RecordLocks implements GroupWriter<string> {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cipher: Cipher,
  ) {}

  /**
   * Takes all the records for the next attempt, or none and throws `Postponed`. `list` says where they are kept, such as
   * the contacts of one connection. Gives the write that releases them.
   */
  async take(executionId: string, list: string, names: string[]): Promise<Write> {
    const records = names.map((name) => this.cipher.fingerprint(['record', list, name]));
    const [holder] = await this.db.transaction(async (tx) => {
      await tx.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [list]);
      return tx.rows({ dueAt: column.time.orNull }, ASK, [executionId, records]);
    });
    if (!holder) return write(this, executionId);
    const untilDue = holder.dueAt ? holder.dueAt.getTime() - this.clock.now().getTime() : 0;
    throw new Postponed(Math.min(Math.max(untilDue, SHORTEST_WAIT_MS), LONGEST_WAIT_MS));
  }

  async writeAll(tx: Transaction, executionIds: string[]): Promise<void> {
    await tx.query('DELETE FROM record_locks WHERE execution_id = ANY($1)', [executionIds]);
  }

  /** The execution for which a postponed one waits, if it is not waiting for a rate limit. */
  async awaitedBy({ id, attemptCount }: { id: string; attemptCount: number }): Promise<string | null> {
    const [lock] = await this.db.rows({ waitsFor: column.text.orNull }, AWAITED, [id, attemptCount]);
    return lock?.waitsFor ?? null;
  }
}
