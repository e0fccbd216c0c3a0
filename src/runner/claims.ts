import { Injectable } from '@nestjs/common';
import type { WorkspaceId } from '../accounts/workspace.entity.js';
import { IS_POSTPONED } from '../journal/execution.entity.js';
import { PREDECESSOR } from '../journal/record-order.js';
import type { Checkpoint } from '../journal/records.js';
import { Clock } from '../platform/clock/clock.js';
import { Batcher } from '../platform/database/batcher.js';
import { columns, Database } from '../platform/database/database.js';
import { distinctValues } from '../platform/database/distinct.js';
import { column, type RowOf } from '../platform/database/row-shape.js';
import { SMALL_BYTES } from '../platform/memory/estimate.js';
import {
  PENDING_LANE,
  slotList,
  usableSlots,
  whileAlive,
  type ClaimRequest,
  type Offer,
  type PendingLane,
  type ReleaseReason,
  type SlotAddress,
} from '../platform/queue/lane-kind.js';
import { GIVE_UP_AT_FAULTS, SUSPECT_AT_FAULTS } from './fault.rules.js';

const CLAIMED = {
  laneKey: column.text,
  slot: column.number,
  workspaceId: column.text.as<WorkspaceId>(),
  id: column.text,
  bundleId: column.text,
  createdAt: column.time,
  attemptCount: column.number,
  resentAfter: column.number,
  failedAfter: column.json.as<string[]>().orNull,
  size: column.number,
  reachedEnd: column.boolean,
  faults: column.number,
  behind: column.text.orNull,
  checkpoint: column.json.as<Checkpoint>().orNull,
  version: column.number.orNull,
  firstVersion: column.number.orNull,
  stepClock: column.time.orNull,
  ownerZone: column.text,
  isOrdered: column.boolean,
  /** The stored event. That of a large execution is left in the table until there is memory for it. */
  data: column.text.orNull,
  sealed: column.bytes.orNull,
};

export type ClaimedExecution = RowOf<typeof CLAIMED> & {
  behind: null;
  version: number;
  firstVersion: number;
  stepClock: Date;
};

/** It has not been claimed, and may not have begun. */
export type SetAsideExecution = RowOf<typeof CLAIMED> & { behind: string };

/**
 * Takes the oldest ready executions of many bundles in one statement, one for each slot that is offered.
 * A backlog stays in the table, so it costs neither memory nor another bundle's time. An execution that must wait for
 * an earlier one of its record is set aside instead, and comes back with `behind`. Postponed ones
 * hold no slot, but keep new ones from beginning, or a whole backlog would run up to the limit and wait there.
 * The workspace is taken from the bundle, since an event may have been on its way in while the bundle moved.
 */
const CLAIM = `
  WITH picked AS (
    SELECT e.id, b.version, b.owner_id, b.workspace_id, (offer.slots::int[])[e.place] AS slot,
           CASE WHEN e.order_key IS NOT NULL THEN (${PREDECESSOR}) END AS behind
    FROM unnest($1::uuid[], $2::text[], $3::int[]) AS offer (key, slots, running)
    CROSS JOIN LATERAL (
      SELECT id, version, owner_id, workspace_id, concurrency,
             (SELECT count(*) FROM executions WHERE bundle_id = bundles.id AND ${IS_POSTPONED}) AS postponed
      FROM bundles WHERE id = key AND status = 'running' LIMIT 1
    ) b,
    LATERAL (
      SELECT *, row_number() OVER (ORDER BY seq) AS place FROM (
        SELECT id, bundle_id, seq, order_key, first_version IS NOT NULL AS has_begun
        FROM executions WHERE bundle_id = b.id AND ready ORDER BY seq
        LIMIT least(${usableSlots('offer.slots', 'b.concurrency')}, greatest(0, b.concurrency - offer.running))
        FOR UPDATE SKIP LOCKED
      ) oldest
    ) e
    WHERE ${whileAlive('$5')} AND (
      has_begun OR postponed = 0 OR
      e.place <= b.concurrency - postponed - (SELECT count(*) FROM executions WHERE bundle_id = b.id AND status = 'running')
    )
  ), claimed AS (
    UPDATE executions e SET
      status = 'running', ready = false, due_at = NULL, behind = NULL, claim = $4, slot = picked.slot,
      step_clock = coalesce(e.step_clock, $6), workspace_id = picked.workspace_id,
      version = CASE WHEN e.version IS NULL OR e.status = 'retrying' THEN picked.version ELSE e.version END,
      first_version = coalesce(e.first_version, picked.version)
    FROM picked WHERE e.id = picked.id AND picked.behind IS NULL
    RETURNING e.*, picked.owner_id
  ), set_aside AS (
    UPDATE executions e SET ready = false, due_at = NULL, behind = picked.behind, slot = picked.slot
    FROM picked WHERE e.id = picked.id AND picked.behind IS NOT NULL
    RETURNING e.*, picked.owner_id
  )
  SELECT id, bundle_id, bundle_id AS lane_key, slot, workspace_id, version, first_version, attempt_count, resent_after,
         failed_after, step_clock, size, created_at, reached_end, faults, behind, checkpoint, order_key IS NOT NULL AS is_ordered,
         data, sealed, (SELECT timezone FROM users WHERE users.id = owner_id) AS owner_zone
  FROM (SELECT * FROM claimed UNION ALL SELECT * FROM set_aside) e
  LEFT JOIN LATERAL (
    SELECT data, sealed FROM events WHERE execution_id = id AND behind IS NULL AND size <= ${SMALL_BYTES} LIMIT 1
  ) event ON true
  ORDER BY seq`;

/** A suspect's last fault is counted before it runs, since the other suspects wait in their slots meanwhile. */
const RELEASE = `
  UPDATE executions e SET
    status = 'queued', ready = true, claim = NULL,
    faults = CASE
      WHEN NOT $4 THEN least(faults, ${SUSPECT_AT_FAULTS})
      WHEN faults < ${SUSPECT_AT_FAULTS} THEN faults + 1
      ELSE faults END
  WHERE bundle_id = ANY($1) AND status = 'running' AND claim = coalesce($3, claim)
    AND (bundle_id, slot) IN (SELECT * FROM unnest($1::uuid[], $2::smallint[]))`;

const PENDING = `
  SELECT id AS key, concurrency FROM bundles
  WHERE status = 'running' AND id = ANY (ARRAY(${distinctValues('bundle_id', 'executions', 'ready')}))`;

const PENDING_AMONG = `
  SELECT id AS key, concurrency FROM bundles
  WHERE status = 'running' AND id = ANY($1)
    AND (SELECT true FROM executions WHERE bundle_id = bundles.id AND ready ORDER BY seq LIMIT 1)`;

const STILL_RUNNING = `
  SELECT e.id FROM executions e JOIN bundles b ON b.id = e.bundle_id
  WHERE e.id = ANY($1) AND e.status = 'running' AND b.status = 'running'`;

@Injectable()
export class Claims {
  private readonly runningChecks = new Batcher(async (executionIds: string[]) => {
    const rows = await this.db.rows({ id: column.text }, STILL_RUNNING, [executionIds]);
    const running = new Set(rows.map(({ id }) => id));
    return executionIds.map((id) => running.has(id));
  });

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  pending(bundleIds?: string[]): Promise<PendingLane[]> {
    return bundleIds ? this.db.hot.rows(PENDING_LANE, PENDING_AMONG, [bundleIds]) : this.db.rows(PENDING_LANE, PENDING);
  }

  async claim(offers: Offer[], { token, workerId }: ClaimRequest): Promise<(ClaimedExecution | SetAsideExecution)[]> {
    const cells = columns(offers, (offer) => [offer.key, slotList(offer), offer.running]);
    return (await this.db.hot.rows(CLAIMED, CLAIM, [...cells, token, workerId, this.clock.now()])) as (
      ClaimedExecution | SetAsideExecution
    )[];
  }

  /** False once the execution has been cancelled or taken back, or its bundle has stopped. */
  isRunning(executionId: string): Promise<boolean> {
    return this.runningChecks.add(executionId);
  }

  async release(slots: SlotAddress[], { token, isFault }: ReleaseReason): Promise<void> {
    await this.db.query(RELEASE, [...columns(slots, ({ laneKey, slot }) => [laneKey, slot]), token, isFault]);
  }

  async countFaultAhead(id: string, token: string): Promise<void> {
    await this.db.query(`UPDATE executions SET faults = ${GIVE_UP_AT_FAULTS} WHERE id = $1 AND claim = $2`, [
      id,
      token,
    ]);
  }
}
