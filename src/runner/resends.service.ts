import { Injectable } from '@nestjs/common';
import type { Actor } from '../accounts/actor.js';
import type { WorkspaceId } from '../accounts/workspace.entity.js';
import { BundleStates, bundleStopped } from '../bundles/bundle-states.js';
import type { Bundle } from '../bundles/bundle.entity.js';
import { Definitions } from '../bundles/definitions.js';
import { triggerKindOf } from '../bundles/triggers.js';
import type { Step } from '../catalog/step-kind.js';
import { hasMoved, positionsOf } from '../catalog/step-tree.js';
import { Execution, RESENDABLE } from '../journal/execution.entity.js';
import { EXECUTIONS } from '../journal/journal-writer.js';
import { conflict, notFound, Problem } from '../platform/api/problem.js';
import { Database, type Sql, type Transaction } from '../platform/database/database.js';
import { column, columnsOf } from '../platform/database/row-shape.js';
import { defineMessages } from '../platform/messages/messages.js';
import { Lanes } from '../platform/queue/lanes.js';
import { movedMessage } from './resend.rules.js';

const messages = defineMessages('resend', {
  notFailed: {
    en: 'Only an execution that is failed or retrying can be re-sent.',
    ru: 'Переотправить можно только выполнение, которое завершилось ошибкой или ждёт переотправки.',
  },
  noLongerPolls: { en: 'The bundle no longer polls.', ru: 'Связка больше не опрашивает сервис.' },
});

const notFailed = (): Problem => conflict('not_failed', messages.notFailed());

const RESEND = `
  UPDATE executions SET status = 'queued', ready = true, due_at = NULL, finished_at = NULL, version = NULL,
                        behind = NULL, checkpoint = NULL, resent_after = attempt_count
  WHERE id = ANY($1)`;

/** Work in line is left unlocked: a claim would skip it, out of order, and a discard would wait for it. */
const LOCK_RESENDABLE = `
  SELECT * FROM executions WHERE id = ANY($1) AND workspace_id = $2 AND status = ANY($3) ORDER BY id FOR UPDATE`;

const EXISTING = `
  SELECT e.id FROM executions e JOIN bundles b ON b.id = e.bundle_id
  WHERE e.id = ANY($1) AND e.workspace_id = $2 AND b.deleted_at IS NULL`;

const FAILURES_BY_POSITION = `
  SELECT failed_after::text::json AS failed_after, count(*) FROM executions
  WHERE bundle_id = $1 AND status = ANY($2) AND failed_after IS NOT NULL GROUP BY failed_after::text`;

export interface Resent {
  /** The execution that is now in line. A failed poll has none: its bundle polls instead. */
  executionId: string | null;
}

/** Manual resends. */
@Injectable()
export class Resends {
  constructor(
    private readonly db: Database,
    private readonly lanes: Lanes,
    private readonly states: BundleStates,
    private readonly definitions: Definitions,
  ) {}

  async resend({ workspaceId }: Actor, id: string): Promise<void> {
    const [result] = await this.db.transaction((tx) => this.resendAll(tx, workspaceId, [id]));
    if (result instanceof Problem) throw result;
  }

  /** Gives, for each id, what was re-sent or why it was not. */
  async resendAll(tx: Transaction, workspaceId: WorkspaceId, ids: string[]): Promise<(Resent | Problem)[]> {
    const executions = await tx.rows(columnsOf(Execution), LOCK_RESENDABLE, [ids, workspaceId, RESENDABLE]);
    const existing = await tx.rows({ id: column.text }, EXISTING, [ids, workspaceId]);
    const verdicts = new Map<string, Resent | Problem>(existing.map(({ id }) => [id, notFailed()]));
    for (const bundle of await this.states.lock(tx, [...new Set(executions.map(({ bundleId }) => bundleId))])) {
      const own = executions.filter(({ bundleId }) => bundleId === bundle.id);
      for (const execution of own) {
        const refusal = await this.refusal(tx, execution, bundle);
        verdicts.set(execution.id, refusal ?? { executionId: execution.isFailedPoll ? null : execution.id });
      }
      const accepted = own.filter(({ id }) => !(verdicts.get(id) instanceof Problem));
      // A failed poll stays as it is: the next poll fetches what it missed.
      if (accepted.some(({ isFailedPoll }) => isFailedPoll)) await this.states.runNow(tx, bundle);
      await tx.query(RESEND, [accepted.filter(({ isFailedPoll }) => !isFailedPoll).map(({ id }) => id)]);
      this.lanes.wake(tx, EXECUTIONS, [bundle.id]);
    }
    return ids.map((id) => verdicts.get(id) ?? notFound('execution'));
  }

  /** Why a resend would be refused now, or null. */
  async whyNot(execution: Execution, bundle: Bundle): Promise<Problem | null> {
    return RESENDABLE.some((status) => status === execution.status)
      ? this.refusal(this.db, execution, bundle)
      : notFailed();
  }

  /** How many executions that can be re-sent now could not be, if the bundle had these steps. */
  async countStranded(bundle: Bundle, steps: Step[]): Promise<number> {
    const [before, after] = [positionsOf((await this.definitions.of(bundle)).steps), positionsOf(steps)];
    const groups = await this.db.rows(
      { failedAfter: column.json.as<string[]>(), count: column.number },
      FAILURES_BY_POSITION,
      [bundle.id, RESENDABLE],
    );
    const stranded = groups.filter(({ failedAfter }) => !hasMoved(failedAfter, before) && hasMoved(failedAfter, after));
    return stranded.reduce((sum, { count }) => sum + count, 0);
  }

  private async refusal(sql: Sql, { failedAfter, isFailedPoll }: Execution, bundle: Bundle): Promise<Problem | null> {
    if (bundle.status === 'stopped') return bundleStopped();
    if (isFailedPoll) return triggerKindOf(bundle).polling ? null : conflict('step_moved', messages.noLongerPolls());
    const { steps } = await this.definitions.of(bundle, sql);
    const moved = failedAfter && hasMoved(failedAfter, positionsOf(steps));
    return moved ? conflict('step_moved', movedMessage(failedAfter)) : null;
  }
}
