import { Injectable } from '@nestjs/common';
import type { Bundle } from '../bundles/bundle.entity.js';
import { type Definition } from '../bundles/bundle.schemas.js';
import { TRIGGER_KEY } from '../catalog/step-kind.js';
import { Expressions } from '../expressions/expressions.js';
import { Clock } from '../platform/clock/clock.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { ConfigError, type Failure } from '../platform/failure.js';
import { isJsonObject } from '../platform/json/json.js';
import { isLarge } from '../platform/memory/estimate.js';
import { Lanes } from '../platform/queue/lanes.js';
import type { Redactor } from '../platform/secrets/redactor.js';
import { Vault } from '../platform/secrets/vault.js';
import { timeOrderedId } from '../platform/time-ordered-id.js';
import { Variables } from '../variables/variables.service.js';
import { causeOf } from './cause.rules.js';
import { Execution, StoredAttempt, StoredEvent } from './execution.entity.js';
import { evaluateId, idHash } from './id-hash.js';
import { ADD_FILTERED, ADD_QUEUED, ARRIVED, type NewExecution } from './new-executions.sql.js';
import type { AttemptData, AttemptHead, TriggerEvent } from './records.js';
import { shorten } from './shorthand.js';

/** The lane kind that runs executions; its keys are bundle ids. */
export const EXECUTIONS = 'executions';

type BundleRef = Pick<Bundle, 'id' | 'workspaceId'>;

/** The bundle that an event comes to, as it is at that moment. */
export interface EventSource {
  bundle: BundleRef;
  policy: Definition['policy'];
  zone: string;
}

const bundleIdsOf = (executions: NewExecution[]): string[] => executions.map(({ bundleId }) => bundleId);

@Injectable()
export class JournalWriter {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly vault: Vault,
    private readonly lanes: Lanes,
    private readonly expressions: Expressions,
    private readonly variables: Variables,
  ) {}

  async prepare(source: EventSource, event: TriggerEvent, redactor: Redactor): Promise<NewExecution> {
    const id = timeOrderedId();
    const { data, sealed } = isLarge(event)
      ? await this.vault.storeLarge(event, redactor)
      : this.vault.store(event, redactor);
    const order = await this.orderOf(source, event, id);
    return { id, bundleId: source.bundle.id, workspaceId: source.bundle.workspaceId, data, sealed, ...order };
  }

  async add(tx: Transaction, executions: NewExecution[]): Promise<void> {
    if (executions.length === 0) return;
    await tx.query(ADD_QUEUED.text, ADD_QUEUED.values(this.parametersOf(executions)));
    this.lanes.wake(tx, EXECUTIONS, bundleIdsOf(executions));
  }

  /** Commits executions with nothing else, and so needs no transaction. */
  async addAlone(executions: NewExecution[]): Promise<void> {
    await this.db.hot.query(ADD_QUEUED.text, ADD_QUEUED.values(this.parametersOf(executions)));
    this.lanes.wakeNow(EXECUTIONS, bundleIdsOf(executions));
  }

  /** They are stored as finished. In the queue, an edit of the filter could let one run, although its id is still free. */
  async addFiltered(tx: Transaction, executions: NewExecution[]): Promise<void> {
    if (executions.length > 0) await tx.query(ADD_FILTERED.text, ADD_FILTERED.values(this.parametersOf(executions)));
  }

  async addFailedPoll(
    tx: Transaction,
    bundle: BundleRef,
    head: Pick<AttemptHead, 'cause' | 'startedAt' | 'durationMs'>,
    data: AttemptData & { error: Failure },
    redactor: Redactor,
  ): Promise<Pick<Execution, 'id' | 'createdAt'>> {
    const [id, { id: bundleId, workspaceId }] = [timeOrderedId(), bundle];
    const event = this.vault.store({ body: null, query: {}, headers: {} }, redactor);
    const now = this.clock.now();
    await tx.orm.insert(Execution, {
      id,
      bundleId,
      workspaceId,
      createdAt: now,
      finishedAt: now,
      size: 0,
      attemptCount: 1,
      status: 'failed',
      ready: false,
      isFailedPoll: true,
      errorType: data.error.type,
      errorMessage: data.error.message,
      errorReason: data.error.reason,
      errorCause: causeOf(data.error),
      errorStep: TRIGGER_KEY,
    });
    await tx.orm.insert(StoredEvent, { executionId: id, ...event });
    const attempt = { executionId: id, number: 1, stepKey: TRIGGER_KEY, outcome: 'halt', ...head } as const;
    const stored = this.vault.store(data, redactor);
    await tx.orm.insert(StoredAttempt, { ...attempt, data: shorten(stored.data), sealed: stored.sealed });
    return { id, createdAt: now };
  }

  private async orderOf(
    { bundle, policy: { orderBy }, zone }: EventSource,
    trigger: TriggerEvent,
    seed: string,
  ): Promise<Pick<NewExecution, 'orderKey' | 'strictOrder'>> {
    if (orderBy === false) return { orderKey: null, strictOrder: false };
    if (orderBy === null) {
      return { orderKey: isJsonObject(trigger.body) ? idHash(trigger.body.id) : null, strictOrder: false };
    }
    try {
      const variables = this.variables.reader(bundle.workspaceId);
      const scope = { data: { trigger }, now: this.clock.now().getTime(), seed, zone, variables };
      return { orderKey: await evaluateId(this.expressions, orderBy, scope, 'policy.orderBy'), strictOrder: true };
    } catch (error) {
      // An event that names no record has no order, and must not be lost for that.
      if (error instanceof ConfigError) return { orderKey: null, strictOrder: false };
      throw error;
    }
  }

  private parametersOf(executions: NewExecution[]): object {
    return { now: this.clock.now(), ...ARRIVED.parameters(executions) };
  }
}
