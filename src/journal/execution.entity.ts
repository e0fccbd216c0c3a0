import { Column, Entity, Generated, Index, PrimaryColumn } from 'typeorm';
import type { WorkspaceId } from '../accounts/workspace.entity.js';
import { OneOf } from '../platform/database/one-of.js';
import { ERROR_TYPES, type ErrorType } from '../platform/failure.js';
import type { Message } from '../platform/messages/messages.js';
import type { Checkpoint } from './records.js';

export const FINISHED = ['succeeded', 'filtered', 'collected', 'failed', 'cancelled'] as const;
export const UNFINISHED = ['queued', 'running', 'waiting', 'retrying'] as const;
export const RESENDABLE = ['failed', 'retrying'] as const;
/** `held` is not stored: it is `queued` in a stopped bundle. So a stop or a start is one write, whatever the backlog. */
export type StoredStatus = (typeof FINISHED)[number] | (typeof UNFINISHED)[number];

/** The status that users see, for an execution `e` of the bundle `b`. */
export const SHOWN_STATUS = `CASE WHEN e.status = 'queued' AND b.status = 'stopped' THEN 'held' ELSE e.status END`;

/** Every execution passes through the other two statuses, so leaving them out of an index saves it most of its writes. */
export const IS_AT_REST = `status NOT IN ('queued', 'running')`;

/**
 * Later events of its record wait for it: it is in line, running, or waiting for a rate limit or a called bundle, or it
 * awaits an automatic resend under an order that the user chose.
 */
export const KEEPS_ITS_PLACE = `(ready OR behind IS NOT NULL OR status IN ('queued', 'running') OR (status = 'retrying' AND strict_order) OR (status = 'waiting' AND is_calling))`;

/** Its step waits for a rate limit or a record's lock. */
export const IS_POSTPONED = `status = 'queued' AND due_at IS NOT NULL AND NOT ready`;

/** What an attempt led to. After an error, `next` is going on all the same, and `skip` leaves the path or item. */
export const OUTCOMES = ['next', 'filtered', 'wait', 'retry', 'skip', 'halt'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const CAUSES = ['first', 'automatic', 'manual'] as const;
export type Cause = (typeof CAUSES)[number];

/**
 * The state of one event's run. It is rewritten at each step, so the event itself is in a table of its own.
 * The journal's tables have no foreign keys, since each insert would lock the row that it refers to.
 */
@Entity('executions')
@OneOf('executions', 'status', [...UNFINISHED, ...FINISHED])
@OneOf('executions', 'error_type', ERROR_TYPES)
@Index('executions_by_bundle', ['bundleId', 'status', 'createdAt', 'seq'])
@Index('executions_by_workspace', ['workspaceId', 'status', 'createdAt', 'seq'], { where: IS_AT_REST })
@Index('executions_ready', ['bundleId', 'seq'], { where: 'ready' })
@Index('executions_by_due_time', ['dueAt'], { where: 'due_at IS NOT NULL AND NOT ready' })
@Index('executions_in_order', ['bundleId', 'orderKey', 'seq'], {
  where: `order_key IS NOT NULL AND ${KEEPS_ITS_PLACE}`,
})
@Index('executions_by_record', ['bundleId', 'orderKey', 'seq'], { where: `order_key IS NOT NULL AND ${IS_AT_REST}` })
@Index('executions_rate_limited', ['bundleId'], { where: IS_POSTPONED })
@Index('executions_behind', ['behind'], { where: 'behind IS NOT NULL' })
@Index('executions_by_original', ['replayOf', 'seq'], { where: 'replay_of IS NOT NULL' })
export class Execution {
  @PrimaryColumn('uuid')
  id: string;

  @Column('uuid')
  bundleId: string;

  @Column('uuid')
  workspaceId: WorkspaceId;

  /** The order of arrival. */
  @Column('bigint')
  @Generated('increment')
  seq: number;

  @Column('timestamptz')
  createdAt: Date;

  @Column('timestamptz', { nullable: true })
  finishedAt: Date | null;

  /** When it goes on by itself: its resend, or the end of its suspension or postponement. */
  @Column('timestamptz', { nullable: true })
  dueAt: Date | null;

  /** What `$now()` is for the next step, kept so that a request built again after a crash is the same. */
  @Column('timestamptz', { nullable: true })
  stepClock: Date | null;

  /** The token of whoever runs it now. Every write must match it. */
  @Column('uuid', { nullable: true })
  claim: string | null;

  /** The slot of its bundle that it runs in, or last ran in. */
  @Column('smallint', { nullable: true })
  slot: number | null;

  /** Runs in a row that ended with nothing recorded. See `fault.rules.ts`. */
  @Column('smallint', { default: 0 })
  faults: number;

  /** The hash of the record that its event names (`policy.orderBy`), as of its arrival. */
  @Column('bytea', { nullable: true })
  orderKey: Buffer | null;

  /** The user had set `orderBy`, so later events also wait for its automatic resends. */
  @Column('boolean', { default: false })
  strictOrder: boolean;

  /** It waits for a bundle that it called, and later events of its record wait for it. */
  @Column('boolean', { default: false })
  isCalling: boolean;

  /** The earlier execution of its record that it is set aside for. It is not `ready` meanwhile, so no claim reads it. */
  @Column('uuid', { nullable: true })
  behind: string | null;

  /** The execution whose event it runs again. */
  @Column('uuid', { nullable: true })
  replayOf: string | null;

  /** The version that it runs. Null means the one that is current when it is next taken up. */
  @Column('integer', { nullable: true })
  version: number | null;

  /** Null until it has begun. */
  @Column('integer', { nullable: true })
  firstVersion: number | null;

  @Column('integer', { default: 0 })
  attemptCount: number;

  /** The attempt count at the last manual resend. */
  @Column('integer', { default: 0 })
  resentAfter: number;

  /** The bytes of the event and the attempts, which count against the memory that one bundle may use. */
  @Column('integer')
  size: number;

  /** It waits only for a slot in its bundle. */
  @Column('boolean')
  ready: boolean;

  /** It has been through its steps once, going on from its errors, so a resend repeats only those. */
  @Column('boolean', { default: false })
  reachedEnd: boolean;

  @Column('boolean', { default: false })
  isFailedPoll: boolean;

  @Column('text')
  status: StoredStatus;

  @Column('text', { nullable: true })
  errorType: ErrorType | null;

  @Column('text', { nullable: true })
  errorStep: string | null;

  @Column('text', { nullable: true })
  errorMessage: string | null;

  /** The code and values of `errorMessage`. */
  @Column('json', { nullable: true })
  errorReason: Message | null;

  /** What errors are grouped by. See `causeOf`. */
  @Column('text', { nullable: true })
  errorCause: string | null;

  /** The positions of the steps up to the one that failed. */
  @Column('json', { nullable: true })
  failedAfter: string[] | null;

  /** Where it stands in the loops around its next step. See `Progress`. */
  @Column('json', { nullable: true })
  checkpoint: Checkpoint | null;

  /** The revision of the variables that a step last read, and for which attempt. See `VariablePins`. */
  @Column('integer', { nullable: true })
  variablesRevision: number | null;

  @Column('text', { nullable: true })
  variablesPurpose: string | null;
}

/** See `Vault` for `data` and `sealed`. It is text, since `jsonb` refuses NUL and half a surrogate pair. */
export abstract class StoredData {
  @PrimaryColumn('uuid')
  executionId: string;

  @Column('text')
  data: string;

  @Column('bytea', { nullable: true })
  sealed: Buffer | null;
}

@Entity('events')
@Index('events_by_file', { synchronize: false })
export class StoredEvent extends StoredData {}

/** Its `data` is in `shorthand.ts`. */
@Entity('attempts')
@OneOf('attempts', 'cause', CAUSES)
@OneOf('attempts', 'outcome', OUTCOMES)
@Index('attempts_by_file', { synchronize: false })
export class StoredAttempt extends StoredData {
  /** Counts from 1 within its execution. */
  @PrimaryColumn('integer')
  number: number;

  @Column('integer')
  durationMs: number;

  @Column('timestamptz')
  startedAt: Date;

  @Column('text')
  stepKey: string;

  @Column('text')
  cause: Cause;

  @Column('text')
  outcome: Outcome;
}
