import { Injectable } from '@nestjs/common';
import { BundleStates } from '../../bundles/bundle-states.js';
import type { Bundle } from '../../bundles/bundle.entity.js';
import type { Definition } from '../../bundles/bundle.schemas.js';
import type { ApiTrigger } from '../../bundles/triggers/api-trigger.schema.js';
import { Activity } from '../../health-checks/activity.js';
import { JournalWriter } from '../../journal/journal-writer.js';
import type { AttemptHead } from '../../journal/records.js';
import { ErrorReports } from '../../notifications/error-reports.js';
import { Penalties } from '../../penalties/penalties.service.js';
import { earnsPoint } from '../../penalties/penalty.rules.js';
import { Clock } from '../../platform/clock/clock.js';
import { Database, type Transaction } from '../../platform/database/database.js';
import { Redactor } from '../../platform/secrets/redactor.js';
import { presentable } from '../../requests/failure.js';
import { isResent, retryAfterMs } from '../../runner/resend.rules.js';
import { TRIGGER_KEY } from '../../steps/step-kind.js';
import type { FailedPoll, Item } from './poll-reader.js';
import { CALM, PollSchedule, sourceOf } from './poll-schedule.js';
import type { PollState } from './poll.entity.js';
import { isReported } from './poll.rules.js';

export interface Poll extends Pick<AttemptHead, 'cause' | 'startedAt' | 'durationMs'> {
  bundleId: string;
  token: string;
  trigger: ApiTrigger;
  policy: Definition['policy'];
  redactor: Redactor;
}

const REMEMBER = `
  INSERT INTO seen_items (bundle_id, hash) SELECT $1, unnest($2::bytea[]) ON CONFLICT DO NOTHING RETURNING hash`;

/** Commits a poll: its seen ids, its executions, its points and the time of the next one, all together. */
@Injectable()
export class PollRecorder {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly states: BundleStates,
    private readonly schedule: PollSchedule,
    private readonly journal: JournalWriter,
    private readonly penalties: Penalties,
    private readonly reports: ErrorReports,
    private readonly activity: Activity,
  ) {}

  good(poll: Poll, items: Item[]): Promise<void> {
    return this.commit(poll, async (tx, bundle, state) => {
      bundle.steppedBack = false;
      const fresh = await this.remember(tx, bundle, items);
      const toRun = state.source || poll.trigger.firstPoll === 'run' ? fresh : [];
      const secrets = poll.redactor.known;
      const executions = toRun.map(({ body }) =>
        this.journal.prepare(bundle, { body, query: {}, headers: {} }, new Redactor(secrets)),
      );
      await this.journal.add(tx, executions);

      const to = this.clock.now().toISOString();
      const { count = 0, from = to } = bundle.emptyPolls ?? {};
      bundle.emptyPolls = toRun.length > 0 ? null : { count: count + 1, from, to };
      await this.schedule.save(tx, bundle, { ...state, ...CALM, source: sourceOf(poll.trigger) });
      await this.penalties.mark(tx, bundle, 'success');
      await this.activity.count(tx, [{ bundleId: bundle.id, deed: { isGoodRequest: true } }]);
    });
  }

  failed(poll: Poll, failure: FailedPoll): Promise<void> {
    const { cause, startedAt, durationMs, redactor } = poll;
    const [request, response] = [failure.request ?? undefined, failure.response ?? undefined];
    redactor.redact(failure.request);
    const error = presentable(failure.error, redactor);
    return this.commit(poll, async (tx, bundle, state) => {
      const { id: executionId, createdAt: arrivedAt } = await this.journal.addFailedPoll(
        tx,
        bundle,
        { cause, startedAt, durationMs },
        { error, request, response },
        redactor,
      );
      const trouble = isResent(failure, poll.policy.resendOn) && {
        lastErrorType: error.type,
        failedInRow: state.failedInRow + 1,
        failedInSeries: cause === 'manual' ? 1 : state.failedInSeries + 1,
        retryAfterMs: retryAfterMs(failure, this.clock.now()),
      };
      bundle.emptyPolls = null;
      bundle.steppedBack = false;
      await this.schedule.save(tx, bundle, { ...state, ...(trouble || CALM) });
      const resendOf = cause === 'automatic' ? state.lastErrorType : null;
      if (earnsPoint(error.type, resendOf ?? undefined)) await this.penalties.mark(tx, bundle, 'point');

      if (!trouble || isReported(trouble.failedInRow)) {
        const source = { userId: bundle.userId, sourceId: bundle.id, executionId, arrivedAt };
        await this.reports.add(tx, [{ ...source, ...error, stepKey: TRIGGER_KEY, resendsUsedUp: Boolean(trouble) }]);
      }
      await this.activity.count(tx, [{ bundleId: bundle.id, deed: { isError: true, isFirstError: true } }]);
    });
  }

  /** No request was made; the next poll is one interval away. */
  skipped(poll: Poll): Promise<void> {
    return this.commit(poll, (tx, bundle, state) => this.schedule.save(tx, bundle, state));
  }

  private commit(
    poll: Poll,
    work: (tx: Transaction, bundle: Bundle, state: PollState) => Promise<void>,
  ): Promise<void> {
    return this.db.transaction(async (tx) => {
      const [bundle] = await this.states.lock(tx, [poll.bundleId]);
      const state = bundle && (await this.schedule.lock(tx, bundle));
      if (!bundle || state?.claim !== poll.token) return;
      if (bundle.triggerType !== 'api') {
        return void (await tx.query('UPDATE poll_states SET claim = NULL WHERE bundle_id = $1', [bundle.id]));
      }
      await work(tx, bundle, { ...state, claim: null, lastPollAt: this.clock.now() });
      await this.states.save(tx, bundle);
    });
  }

  /** Gives the items that had not been seen, each once. */
  private async remember(tx: Transaction, bundle: Bundle, items: Item[]): Promise<Item[]> {
    const rows = await tx.query<{ hash: Buffer }>(REMEMBER, [bundle.id, items.map(({ hash }) => hash)]);
    const unseen = new Set(rows.map(({ hash }) => hash.toString('hex')));
    return items.filter(({ hash }) => unseen.delete(hash.toString('hex')));
  }
}
