import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Actor } from '../accounts/actor.js';
import { RESEND_REASONS } from '../bundles/bundle.schemas.js';
import { Definitions } from '../bundles/definitions.js';
import { hasMoved, positionsOf } from '../catalog/step-tree.js';
import { idSchema, timeView } from '../platform/api/validation.js';
import { Database } from '../platform/database/database.js';
import { column, type RowOf } from '../platform/database/row-shape.js';
import { ERROR_TYPES, messageView, type ErrorType } from '../platform/failure.js';
import type { Message } from '../platform/messages/messages.js';
import { HAS_ERROR, IS_MAIL, RESPONSE_STATUS } from './attempt.sql.js';
import { CAUSE, FilterSql } from './journal-filter.sql.js';
import { onlyResendable, type JournalFilter } from './journal.schemas.js';
import { IS_NOT_SUPERSEDED } from './open-failures.sql.js';
import { resendReasonOf } from './resend-reason.rules.js';

const MOST_GROUPS = 100;

export const errorGroupView = z
  .object({
    bundleId: idSchema,
    stepKey: z.string(),
    isFailedPoll: z.boolean(),
    errorType: z.enum(ERROR_TYPES),
    cause: z.string().describe("For the journal's filter of that name"),
    message: z.string().describe('The latest one'),
    reason: messageView.nullable(),
    count: z.int(),
    stranded: z.int().describe('How many cannot be re-sent: their step has moved or gone'),
    replayed: z.int().describe('How many have been replayed. They stay failed'),
    lastAt: timeView.describe('When the latest one failed'),
    isBundleStopped: z.boolean().describe('They cannot be re-sent until it is started'),
    resendReason: z.enum(RESEND_REASONS).nullable().describe('What policy.resendOn needs to cover the latest one'),
  })
  .meta({ id: 'ErrorGroup' });
export type ErrorGroup = z.output<typeof errorGroupView>;

const GROUP = {
  bundleId: column.text,
  stepKey: column.text,
  isFailedPoll: column.boolean,
  errorType: column.text.as<ErrorType>(),
  cause: column.text,
  message: column.text,
  reason: column.json.as<Message>().orNull,
  count: column.number,
  replayed: column.number,
  positions: column.json.as<{ failedAfter: string[] | null; count: number }[]>(),
  version: column.number,
  lastAt: column.time,
  isBundleStopped: column.boolean,
  status: column.number.orNull,
  isMail: column.boolean.orNull,
};

/** One that awaits an automatic resend has not finished, so its last attempt has the time. */
const FAILED_AT = `coalesce(
  finished_at, (SELECT started_at FROM attempts WHERE execution_id = e.id AND number = e.attempt_count), created_at)`;

const FAILED_ATTEMPT = `
  SELECT ${RESPONSE_STATUS} AS status, ${IS_MAIL} AS is_mail FROM attempts
  WHERE g.error_type = 'partner' AND execution_id = latest.id AND attempts.step_key = g.step_key AND ${HAS_ERROR}
  ORDER BY number DESC LIMIT 1`;

const IS_REPLAYED = 'EXISTS (SELECT FROM executions replay WHERE replay.replay_of = e.id)';

/** Adds smaller groups up. */
const TOTALS = `
  sum(count)::int AS count, sum(replayed)::int AS replayed, max(last_at) AS last_at,
  (array_agg(latest_id ORDER BY last_at DESC, latest_id DESC))[1] AS latest_id`;

/** The failures that await a resend, by step and cause, the largest groups first. */
@Injectable()
export class ErrorGroups {
  constructor(
    private readonly db: Database,
    private readonly definitions: Definitions,
  ) {}

  async list(actor: Actor, filter: JournalFilter): Promise<ErrorGroup[]> {
    const sql = new FilterSql(actor.workspaceId, onlyResendable(filter));
    // Grouping by the message first spares working out an old error's cause for each row.
    const groups = await this.db.rows(
      GROUP,
      `WITH by_message AS (
         SELECT bundle_id, error_step, error_type, error_message, error_cause, is_failed_poll, failed_after::text,
                count(*), count(*) FILTER (WHERE ${IS_REPLAYED}) AS replayed,
                max(${FAILED_AT}) AS last_at, (array_agg(id ORDER BY finished_at DESC, seq DESC))[1] AS latest_id
         FROM (${sql.candidates()}) e WHERE ${sql.sieve()} AND ${IS_NOT_SUPERSEDED} GROUP BY 1, 2, 3, 4, 5, 6, 7
       ), by_position AS (
         SELECT bundle_id, error_step AS step_key, error_type, ${CAUSE} AS cause, is_failed_poll, failed_after, ${TOTALS}
         FROM by_message e GROUP BY 1, 2, 3, 4, 5, 6
       ), by_cause AS (
         SELECT bundle_id, step_key, error_type, cause, is_failed_poll, ${TOTALS},
                json_agg(json_build_object('failedAfter', failed_after::json, 'count', count)) AS positions
         FROM by_position GROUP BY 1, 2, 3, 4, 5 ORDER BY count DESC, last_at DESC LIMIT ${MOST_GROUPS}
       )
       SELECT g.*, latest.error_message AS message, latest.error_reason AS reason,
              b.status = 'stopped' AS is_bundle_stopped, b.version, attempt.status, attempt.is_mail
       FROM by_cause g JOIN executions latest ON latest.id = g.latest_id JOIN bundles b ON b.id = g.bundle_id
       LEFT JOIN LATERAL (${FAILED_ATTEMPT}) attempt ON true
       ORDER BY count DESC, last_at DESC`,
      sql.values,
    );
    const views: ErrorGroup[] = [];
    for (const row of groups) {
      const { status, isMail, positions, version, ...group } = row;
      const resendReason = resendReasonOf(group.errorType, status ?? 0, isMail ?? false);
      views.push({ ...group, resendReason, stranded: await this.countStranded(row) });
    }
    return views;
  }

  private async countStranded(group: RowOf<typeof GROUP>): Promise<number> {
    const { steps } = await this.definitions.of({ id: group.bundleId, version: group.version });
    const present = positionsOf(steps);
    const moved = group.positions.filter(({ failedAfter }) => failedAfter && hasMoved(failedAfter, present));
    return moved.reduce((sum, { count }) => sum + count, 0);
  }
}
