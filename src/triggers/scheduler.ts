import { Injectable } from '@nestjs/common';
import { Users } from '../accounts/users.service.js';
import { Bundle } from '../bundles/bundle.entity.js';
import { dateZoneOf } from '../bundles/bundle.schemas.js';
import { Definitions } from '../bundles/definitions.js';
import { TriggerStates, type StateKey } from '../bundles/trigger-states.js';
import { Triggers } from '../bundles/triggers.js';
import { secretsIn } from '../catalog/field-values.js';
import type { FiringContext, NewEvent, TriggerState } from '../catalog/trigger-context.js';
import { TRIGGER_KINDS } from '../catalog/trigger-kind.js';
import { Backlog } from '../journal/backlog.js';
import { JournalWriter } from '../journal/journal-writer.js';
import type { NewExecution } from '../journal/new-executions.sql.js';
import { Clock, SECOND } from '../platform/clock/clock.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { column, columnsOf } from '../platform/database/row-shape.js';
import { Log } from '../platform/log.js';
import { Metrics } from '../platform/metrics/metrics.js';
import { Duties } from '../platform/queue/duties.js';
import { Quarantine } from '../platform/queue/quarantine.js';
import { Redactor } from '../platform/secrets/redactor.js';

const BUNDLES_AT_ONCE = 200;

const DUE = `
  SELECT bundle_id AS id FROM trigger_states WHERE due_at <= $1 AND bundle_id <> ALL ($2)
  ORDER BY due_at LIMIT ${BUNDLES_AT_ONCE}`;

const LOCK = `SELECT * FROM bundles WHERE id = ANY($1) AND status = 'running' FOR NO KEY UPDATE SKIP LOCKED`;

/** Stopped ones too, so that a start at the same moment either reads the new zone or is seen here. */
const LOCK_OF_OWNER = `
  SELECT * FROM bundles WHERE owner_id = $1 AND trigger_type = ANY($2) AND deleted_at IS NULL
  ORDER BY id FOR NO KEY UPDATE`;

interface Fired {
  state: StateKey & TriggerState;
  executions: NewExecution[];
}

/** Fires each trigger whose due time has come, whatever its kind. */
@Injectable()
export class Scheduler {
  /** Bundles that stay due but cannot fire now, and must not fill the batch. */
  private readonly quarantine: Quarantine;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly metrics: Metrics,
    private readonly triggers: Triggers,
    private readonly states: TriggerStates,
    private readonly definitions: Definitions,
    private readonly journal: JournalWriter,
    private readonly backlog: Backlog,
    log: Log,
    duties: Duties,
    users: Users,
  ) {
    this.quarantine = new Quarantine('schedules', 'bundleId', log);
    duties.add('schedules', () => this.pass());
    users.saved.listen((tx, user) => this.followOwner(tx, user.id));
  }

  /** Due times may depend on the owner's zone. */
  private async followOwner(tx: Transaction, ownerId: string): Promise<void> {
    const types = TRIGGER_KINDS.all.filter((kind) => kind.ownerChanged).map(({ type }) => type);
    for (const bundle of await tx.rows(columnsOf(Bundle), LOCK_OF_OWNER, [ownerId, types])) {
      await this.triggers.tell(tx, bundle, 'ownerChanged');
    }
  }

  private async pass(): Promise<boolean> {
    const due = await this.db.rows({ id: column.text }, DUE, [this.clock.now(), this.quarantine.ids]);
    const ids: string[] = [];
    for (const { id } of due) {
      if (await this.backlog.admit(id)) ids.push(id);
      else this.quarantine.add(id, SECOND);
    }
    if (ids.length === 0) return false;
    let hasFired = false;
    await this.quarantine.run(ids, async (some) => {
      if (await this.db.transaction((tx) => this.fireAll(tx, some))) hasFired = true;
    });
    return hasFired && due.length === BUNDLES_AT_ONCE;
  }

  /** The due time moves on in the transaction that fires, which is what makes it fire once. */
  private async fireAll(tx: Transaction, ids: string[]): Promise<boolean> {
    const bundles = await tx.rows(columnsOf(Bundle), LOCK, [ids]);
    // Both are read after the lock, so that a firing or a change of zone that held it is seen.
    const keys = bundles.map(({ id, triggerType }) => ({ bundleId: id, type: triggerType }));
    const states = await this.states.read(tx, keys);
    const owners = await tx.rows(
      { id: column.text, timezone: column.text },
      'SELECT id, timezone FROM users WHERE id = ANY($1)',
      [bundles.map(({ ownerId }) => ownerId)],
    );
    const zones = new Map(owners.map(({ id, timezone }) => [id, timezone]));

    const fired: Fired[] = [];
    for (const [at, bundle] of bundles.entries()) {
      const one = await this.fireIfDue(tx, bundle, states[at] as TriggerState, zones.get(bundle.ownerId) as string);
      if (one) fired.push(one);
    }
    if (fired.length === 0) return false;
    const nextStates = fired.map(({ state }) => state);
    const executions = fired.flatMap((one) => one.executions);
    await this.states.write(tx, nextStates);
    await this.journal.add(tx, executions);
    return true;
  }

  private async fireIfDue(
    tx: Transaction,
    bundle: Bundle,
    stored: TriggerState,
    ownerZone: string,
  ): Promise<Fired | null> {
    const { dueAt } = stored;
    const now = this.clock.now();
    if (!dueAt || dueAt > now) return null;
    this.metrics.fired(tx, 'schedule', dueAt);

    const definition = await this.definitions.of(bundle, tx);
    const { trigger, policy } = definition;
    const kind = TRIGGER_KINDS.of(trigger);
    const state: TriggerState = { ...stored, dueAt: null };
    const events: NewEvent[] = [];
    const context: FiringContext = {
      tx,
      bundle,
      now,
      ownerZone,
      state,
      dueAt,
      update: (changes) => Object.assign(state, changes),
      start: (event) => events.push(event),
    };
    await kind.fire?.(trigger, context, this.triggers.servicesOf(kind));

    const source = { bundle, policy, zone: dateZoneOf(definition, ownerZone) };
    const executions: NewExecution[] = [];
    for (const { body, query = {}, headers = {} } of events) {
      const redactor = new Redactor(secretsIn(kind.fields, trigger));
      executions.push(await this.journal.prepare(source, { body, query, headers }, redactor));
    }
    return { state: { bundleId: bundle.id, type: kind.type, ...state }, executions };
  }
}
