import { Injectable } from '@nestjs/common';
import { Activity, type Deed } from '../health-checks/activity.js';
import { FINISHED, type StoredStatus } from '../journal/execution.entity.js';
import type { AttemptHead, StepFailure } from '../journal/records.js';
import { ErrorReports, type NewReport } from '../notifications/error-reports.js';
import { Penalties, type Mark } from '../penalties/penalties.service.js';
import { Clock } from '../platform/clock/clock.js';
import { Batcher } from '../platform/database/batcher.js';
import { columns, Database, type Transaction } from '../platform/database/database.js';
import { Metrics } from '../platform/metrics/metrics.js';
import type { Stored } from '../platform/secrets/vault.js';
import type { ClaimedExecution } from './claims.js';

/** What follows from an attempt or an ending, and is committed with it. */
export interface Consequences {
  marks: Mark[];
  deed: Deed;
  /** Of this attempt, whereas `error` may be an earlier step's. */
  errorType?: StepFailure['type'];
  report?: NewReport;
  /** The key of a step that had failed, and has now worked. */
  cured?: string;
  alsoCommit?: (tx: Transaction) => Promise<void>;
}

/** An execution's next state, with the attempt that led to it. */
export interface Entry extends Consequences {
  execution: ClaimedExecution;
  token: string;
  attemptsBefore: number;
  attempt?: AttemptHead & Stored;
  status: StoredStatus;
  dueAt?: Date;
  stepClock?: Date;
  reachedEnd?: boolean;
  error?: StepFailure;
  failedAfter?: string[];
}

/**
 * One statement for a whole group. The claim and the attempt count must both match, so neither a process that
 * stalled nor a repeat after a lost answer can write twice. An execution whose bundle has stopped goes back in line.
 */
const RECORD = `
  WITH given AS (
    SELECT * FROM unnest(
      $1::uuid[], $2::uuid[], $3::int[], $4::text[], $5::timestamptz[], $6::timestamptz[], $7::text[], $8::text[],
      $9::text[], $10::json[], $11::text[], $12::text[], $13::text[], $14::timestamptz[], $15::int[], $16::text[], $17::bytea[],
      $18::bool[]
    ) AS given (
      id, claim, attempts_before, status, due_at, step_clock, error_type, error_step,
      error_message, failed_after, step_key, cause, sequel, started_at, duration_ms, data, sealed,
      reached_end
    )
  ), moved AS (
    UPDATE executions e SET
      status = next.status, ready = next.status = 'queued', due_at = g.due_at,
      claim = CASE next.status WHEN 'running' THEN e.claim END,
      step_clock = CASE next.status WHEN 'running' THEN g.step_clock END,
      finished_at = CASE WHEN next.status = ANY($19) THEN $20::timestamptz END,
      reached_end = e.reached_end OR g.reached_end IS TRUE,
      attempt_count = e.attempt_count + (g.step_key IS NOT NULL)::int,
      error_type = g.error_type, error_step = g.error_step, error_message = g.error_message, failed_after = g.failed_after
    FROM given g, bundles b,
      LATERAL (SELECT CASE WHEN g.status = 'running' AND b.status = 'stopped' THEN 'queued' ELSE g.status END AS status) next
    WHERE e.id = g.id AND e.claim = g.claim AND e.attempt_count = g.attempts_before AND b.id = e.bundle_id
    RETURNING e.id, e.claim, g.claim AS given_claim, e.status, b.penalty_points
  ), added AS (
    INSERT INTO attempts (execution_id, number, step_key, cause, sequel, started_at, duration_ms, data, sealed)
    SELECT g.id, attempts_before + 1, step_key, cause, sequel, started_at, duration_ms, data, sealed
    FROM given g JOIN moved ON moved.id = g.id AND given_claim = g.claim WHERE step_key IS NOT NULL
  )
  SELECT id || ' ' || given_claim AS key, status, penalty_points FROM moved`;

interface Moved {
  key: string;
  status: StoredStatus;
  penaltyPoints: number;
}

function cellsOf({ execution, attempt, error, ...entry }: Entry): unknown[] {
  return [
    ...[execution.id, entry.token, entry.attemptsBefore, entry.status, entry.dueAt, entry.stepClock],
    ...[error?.type, error?.stepKey, error?.message, entry.failedAfter && JSON.stringify(entry.failedAfter)],
    ...[attempt?.stepKey, attempt?.cause, attempt?.sequel, attempt?.startedAt, attempt?.durationMs],
    ...[attempt?.data, attempt?.sealed, entry.reachedEnd],
  ];
}

const keyOf = ({ execution, token }: Entry): string => `${execution.id} ${token}`;

/** Commits attempts in groups, each in one transaction with everything that follows from it. */
@Injectable()
export class Recorder {
  private readonly batcher = new Batcher(
    (entries: Entry[]) => this.db.transaction((tx) => this.write(tx, entries)),
    (entry) => entry.attempt?.data.length ?? 0,
  );

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly metrics: Metrics,
    private readonly penalties: Penalties,
    private readonly reports: ErrorReports,
    private readonly activity: Activity,
  ) {}

  /** Whether the caller still holds the execution as it asked. If not, it must run no further step. */
  record(entry: Entry): Promise<boolean> {
    return this.batcher.add(entry);
  }

  private async write(tx: Transaction, entries: Entry[]): Promise<boolean[]> {
    const rows = await tx.query<Moved>(RECORD, [...columns(entries, cellsOf), FINISHED, this.clock.now()]);
    const moved = new Map(rows.map((row) => [row.key, row]));
    const recorded = entries.filter((entry) => moved.has(keyOf(entry)));
    for (const { attempt, errorType } of recorded) if (attempt) this.metrics.attempted(tx, 'step', errorType);

    // A success at 0 points changes nothing, so it need not queue for the bundle's row.
    const withPoints = new Set(
      recorded
        .filter((entry) => entry.marks.includes('point') || moved.get(keyOf(entry))?.penaltyPoints)
        .map(({ execution }) => execution.bundleId),
    );
    const stopped = await this.follow(tx, recorded, withPoints);

    return entries.map(
      (entry) =>
        moved.get(keyOf(entry))?.status === entry.status &&
        !(entry.status === 'running' && stopped.includes(entry.execution.bundleId)),
    );
  }

  /** Writes the consequences, and gives the bundles that are stopped after them. */
  private async follow(tx: Transaction, entries: Entry[], withPoints: Set<string>): Promise<string[]> {
    const marks = entries.flatMap(({ execution: { bundleId }, marks }) =>
      withPoints.has(bundleId) ? marks.map((mark) => ({ bundleId, mark })) : [],
    );
    const cured = entries.flatMap(({ execution, cured }) =>
      cured ? [{ executionId: execution.id, stepKey: cured }] : [],
    );
    const reports = entries.flatMap(({ report }) => report ?? []);
    const deeds = entries.map(({ execution, deed }) => ({ bundleId: execution.bundleId, deed }));

    const stopped = await this.penalties.markAll(tx, marks);
    for (const { alsoCommit } of entries) await alsoCommit?.(tx);
    await this.reports.withdraw(tx, cured);
    await this.reports.add(tx, reports);
    await this.activity.count(tx, deeds);
    return stopped;
  }
}
