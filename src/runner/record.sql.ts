import { countActivity, quarterOf, type ActivityCounts } from '../health-checks/activity.js';
import { causeOf } from '../journal/cause.rules.js';
import { FINISHED, type StoredStatus } from '../journal/execution.entity.js';
import type { Attempt, Checkpoint, ExecutionFailure } from '../journal/records.js';
import { shorten } from '../journal/shorthand.js';
import { column, type RowOf } from '../platform/database/row-shape.js';
import { InputRows, Statement } from '../platform/database/statement.js';
import type { Stored } from '../platform/secrets/vault.js';
import type { ClaimedExecution } from './claims.js';

export interface NextState {
  status: StoredStatus;
  /** When it goes on by itself. A `queued` execution that has one has been postponed. */
  dueAt?: Date;
  stepClock?: Date;
  reachedEnd?: boolean;
  checkpoint?: Checkpoint;
}

/** An execution's next state, with the attempt that led to it. */
export interface Transition {
  execution: ClaimedExecution;
  token: string;
  attemptsBefore: number;
  size: number;
  state: NextState;
  failure: ExecutionFailure | undefined;
  attempt: Attempt | undefined;
  stored: Stored | undefined;
  activity: ActivityCounts;
}

/** `place` is that of the transition in its group, from 1. */
export const RECORDED = { place: column.number, status: column.text.as<StoredStatus>(), penaltyPoints: column.number };
export type Recorded = RowOf<typeof RECORDED>;

const json = (value: unknown): string | undefined => (value === undefined ? undefined : JSON.stringify(value));

const GIVEN = new InputRows<Transition>('g', {
  id: ['uuid', ({ execution }) => execution.id],
  bundle_id: ['uuid', ({ execution }) => execution.bundleId],
  claim: ['uuid', ({ token }) => token],
  attempts_before: ['int', ({ attemptsBefore }) => attemptsBefore],
  size: ['int', ({ size }) => size],

  wanted_status: ['text', ({ state }) => state.status],
  due_at: ['timestamptz', ({ state }) => state.dueAt],
  step_clock: ['timestamptz', ({ state }) => state.stepClock],
  reached_end: ['bool', ({ state }) => state.reachedEnd],
  checkpoint: ['json', ({ state }) => json(state.checkpoint)],

  // One column for all its parts, since most rows have none.
  error: ['json', ({ failure }) => json(failure && { ...failure.error, cause: causeOf(failure.error) })],
  failed_after: ['json', ({ failure }) => json(failure?.failedAfter)],

  step_key: ['text', ({ attempt }) => attempt?.stepKey],
  cause: ['text', ({ attempt }) => attempt?.cause],
  outcome: ['text', ({ attempt }) => attempt?.outcome],
  started_at: ['timestamptz', ({ attempt }) => attempt?.startedAt],
  duration_ms: ['int', ({ attempt }) => attempt?.durationMs],
  data: ['text', ({ stored }) => stored && shorten(stored.data)],
  sealed: ['bytea', ({ stored }) => stored?.sealed],

  failed_executions: ['int', ({ activity }) => activity.failedExecutions ?? 0],
  errors: ['int', ({ activity }) => activity.errors ?? 0],
  good_requests: ['int', ({ activity }) => activity.goodRequests ?? 0],
  sound_executions: ['int', ({ activity }) => activity.soundExecutions ?? 0],
});

/**
 * One statement for a whole group. The claim and the attempt count must both match, so neither a process that
 * stalled nor a repeat after a lost answer can write twice. An execution whose bundle has stopped goes back in line.
 * One that was cancelled during its step gets the attempt, and stays cancelled.
 */
export const RECORD = new Statement(`
  WITH given AS MATERIALIZED (
    SELECT g.*, b.*,
           CASE WHEN wanted_status = 'running' AND b.is_stopped THEN 'queued' ELSE wanted_status END AS next_status
    FROM ${GIVEN.sql},
    LATERAL (SELECT status = 'stopped' AS is_stopped, penalty_points, starts FROM bundles WHERE id = g.bundle_id LIMIT 1) b
    WHERE NOT (:skipSuccessesWithPoints AND sound_executions = 1 AND penalty_points > 0)
  ), recorded AS (
    UPDATE executions e SET
      status = CASE e.status WHEN 'cancelled' THEN e.status ELSE next_status END,
      due_at = CASE WHEN e.status <> 'cancelled' THEN g.due_at END,
      ready = e.status <> 'cancelled' AND next_status = 'queued' AND g.due_at IS NULL,
      claim = CASE WHEN e.status <> 'cancelled' AND next_status = 'running' THEN e.claim END,
      step_clock = CASE next_status WHEN wanted_status THEN g.step_clock END,
      checkpoint = CASE wanted_status WHEN 'running' THEN e.checkpoint ELSE g.checkpoint END,
      finished_at = CASE WHEN e.status = 'cancelled' OR next_status = ANY ('{${FINISHED.join()}}') THEN :now::timestamptz END,
      reached_end = e.reached_end OR g.reached_end IS TRUE,
      attempt_count = e.attempt_count + (g.step_key IS NOT NULL)::int, size = g.size, faults = 0,
      error_type = g.error->>'type', error_step = g.error->>'stepKey', error_message = g.error->>'message',
      error_reason = g.error->'reason', error_cause = g.error->>'cause', failed_after = g.failed_after
    FROM given g WHERE e.id = g.id AND e.claim = g.claim AND e.attempt_count = g.attempts_before
    RETURNING g.*, e.status AS new_status
  ), added AS (
    INSERT INTO attempts (execution_id, number, step_key, cause, outcome, started_at, duration_ms, data, sealed)
    SELECT id, attempts_before + 1, step_key, cause, outcome, started_at, duration_ms, data, sealed
    FROM recorded WHERE step_key IS NOT NULL
  ), counted AS (${countActivity('recorded', ':quarter')})
  SELECT place, new_status AS status, penalty_points FROM recorded`);

/** Outside a transaction, a success is left out if its bundle has points: taking them back is a second statement. */
export function recordValues(transitions: Transition[], now: Date, where: 'alone' | 'inTransaction'): unknown[] {
  const skipSuccessesWithPoints = where === 'alone';
  return RECORD.values({ now, quarter: quarterOf(now), skipSuccessesWithPoints, ...GIVEN.parameters(transitions) });
}
