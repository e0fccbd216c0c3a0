import { Injectable } from '@nestjs/common';
import { BundleStates, type BundleChange } from '../bundles/bundle-states.js';
import { type Connection } from '../connections/connection.entity.js';
import { Connections } from '../connections/connections.service.js';
import { IS_POSTPONED } from '../journal/execution.entity.js';
import { EXECUTIONS } from '../journal/journal-writer.js';
import { Clock } from '../platform/clock/clock.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { column } from '../platform/database/row-shape.js';
import { Metrics } from '../platform/metrics/metrics.js';
import { Duties } from '../platform/queue/duties.js';
import { Lanes } from '../platform/queue/lanes.js';

const BATCH = 2000;

const RELEASE_DUE = `
  UPDATE executions SET ready = true WHERE id = ANY (ARRAY(
    SELECT id FROM executions WHERE due_at <= $1 AND NOT ready ORDER BY due_at LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
  RETURNING bundle_id, status, due_at`;

const END_RATE_LIMIT_WAITS = `
  UPDATE executions SET ready = true
  WHERE ${IS_POSTPONED} AND bundle_id IN (SELECT id FROM bundles WHERE workspace_id = $1 AND uses @> ARRAY[$2::uuid])
  RETURNING bundle_id`;

/** Lets waiting work go on: resends and suspended executions at their time, and held work at its bundle's start. */
@Injectable()
export class Release {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly metrics: Metrics,
    private readonly lanes: Lanes,
    states: BundleStates,
    connections: Connections,
    duties: Duties,
  ) {
    duties.add('release due executions', () => this.releaseDue());
    states.changed.listen((tx, event) => this.releaseHeld(tx, event));
    connections.rateLimitChanged.listen((tx, connection) => this.releaseRateLimited(tx, connection));
  }

  private releaseDue(): Promise<boolean> {
    return this.db.transaction(async (tx) => {
      const due = await tx.rows({ bundleId: column.text, status: column.text, dueAt: column.time }, RELEASE_DUE, [
        this.clock.now(),
      ]);
      for (const { status, dueAt } of due) {
        if (status !== 'queued') this.metrics.fired(tx, status === 'retrying' ? 'resend' : 'delay', dueAt);
      }
      const bundleIds = due.map(({ bundleId }) => bundleId);
      this.lanes.wake(tx, EXECUTIONS, bundleIds);
      return due.length === BATCH;
    });
  }

  private async releaseRateLimited(tx: Transaction, { workspaceId, id }: Connection): Promise<void> {
    const waiting = await tx.rows({ bundleId: column.text }, END_RATE_LIMIT_WAITS, [workspaceId, id]);
    this.lanes.wake(
      tx,
      EXECUTIONS,
      waiting.map(({ bundleId }) => bundleId),
    );
  }

  private releaseHeld(tx: Transaction, { bundle, change }: BundleChange): void {
    if (change.type === 'started') this.lanes.wake(tx, EXECUTIONS, [bundle.id]);
  }
}
