import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../accounts/actor.js';
import { Users } from '../accounts/users.service.js';
import { conflict, found, type Problem } from '../platform/api/problem.js';
import { Clock } from '../platform/clock/clock.js';
import { Database, type Sql, type Transaction } from '../platform/database/database.js';
import { Hook } from '../platform/database/hook.js';
import { columnsOf } from '../platform/database/row-shape.js';
import { Log } from '../platform/log.js';
import { defineMessages } from '../platform/messages/messages.js';
import { Bundle } from './bundle.entity.js';
import { HistoryEntry, type Change } from './history.entity.js';
import { triggerKindOf, Triggers } from './triggers.js';

export interface BundleChange {
  bundle: Readonly<Bundle>;
  change: Change;
}

const messages = defineMessages('bundleStates', {
  stopped: { en: 'The bundle is stopped; start it first.', ru: 'Связка остановлена; сначала запустите её.' },
  notPolled: { en: "The bundle's trigger is not a polled API.", ru: 'Триггер этой связки — не опрос API.' },
  notWebhook: { en: "The bundle's trigger is not a webhook.", ru: 'Триггер этой связки — не вебхук.' },
});

export const bundleStopped = (): Problem => conflict('bundle_stopped', messages.stopped());

/** Every change of a bundle's state goes through here, under the lock of its row. */
@Injectable()
export class BundleStates {
  /** The bundle has been saved when listeners hear of it. */
  readonly changed = new Hook<BundleChange>();
  /** A bundle that is stopped already is told to stop. Whatever meant to start it again must leave it so. */
  readonly stoppedAgain = new Hook<Bundle>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly triggers: Triggers,
    users: Users,
  ) {
    users.saved.listen((tx, user) => (user.disabled ? this.stopAllOf(tx, user.id) : undefined));
  }

  /** Locks in the order of ids, so that two transactions cannot wait for each other. */
  lock(tx: Transaction, ids: string[]): Promise<Bundle[]> {
    return tx.rows(
      columnsOf(Bundle),
      'SELECT * FROM bundles WHERE id = ANY($1) AND deleted_at IS NULL ORDER BY id FOR NO KEY UPDATE',
      [ids],
    );
  }

  async lockOwn(tx: Transaction, actor: Actor, id: string): Promise<Bundle> {
    const own = (await this.lock(tx, [id])).find((bundle) => bundle.workspaceId === actor.workspaceId);
    return found(own, 'bundle');
  }

  /** Runs `work` on a bundle of the actor's workspace, locked, and gives the bundle as it then is. */
  withOwn(actor: Actor, id: string, work: (tx: Transaction, bundle: Bundle) => Promise<void>): Promise<Bundle> {
    return this.db.transaction(async (tx) => {
      const bundle = await this.lockOwn(tx, actor, id);
      await work(tx, bundle);
      return bundle;
    });
  }

  /** Saves the bundle, writes the change into its history, and lets its trigger and the other modules follow. */
  async apply(tx: Transaction, bundle: Bundle, change: Change): Promise<void> {
    await this.save(tx, bundle);
    await this.note(tx, bundle.id, change);
    await this.triggers.follow(tx, bundle, change);
    await this.changed.emit(tx, { bundle, change });
    tx.afterCommit(() => this.log.info('A bundle changed', { bundleId: bundle.id, change }));
  }

  async note(sql: Sql, bundleId: string, change: Change): Promise<void> {
    await sql.orm.insert(HistoryEntry, { id: randomUUID(), createdAt: this.clock.now(), bundleId, change });
  }

  private async save(tx: Transaction, { id, seq, workspaceId, ownerId, createdAt, ...state }: Bundle): Promise<void> {
    await tx.orm.update(Bundle, id, state);
  }

  async start(tx: Transaction, bundle: Bundle, how: Omit<Extract<Change, { type: 'started' }>, 'type'>): Promise<void> {
    if (bundle.status === 'running') return;
    bundle.starts++;
    const afresh = { penaltyPoints: 0, penaltyFrozenUntil: null, weeklyCheckFrom: null };
    Object.assign(bundle, { status: 'running', stopReason: null, startedAt: this.clock.now(), ...afresh });
    await this.apply(tx, bundle, { type: 'started', ...how });
  }

  async stop(tx: Transaction, bundle: Bundle, why: Omit<Extract<Change, { type: 'stopped' }>, 'type'>): Promise<void> {
    if (bundle.status === 'stopped') return this.stoppedAgain.emit(tx, bundle);
    Object.assign(bundle, { status: 'stopped', stopReason: why.reason, penaltyFrozenUntil: null });
    await this.apply(tx, bundle, { type: 'stopped', ...why });
  }

  async setPoints(
    tx: Transaction,
    bundle: Bundle,
    to: Pick<Bundle, 'penaltyPoints' | 'penaltyFrozenUntil'>,
  ): Promise<void> {
    const from = bundle.penaltyPoints;
    bundle.penaltyPoints = to.penaltyPoints;
    bundle.penaltyFrozenUntil = to.penaltyFrozenUntil;
    await this.apply(tx, bundle, { type: 'points', from, to: to.penaltyPoints });
  }

  /** Notes how the latest poll went: `since` is null after a good one. Only a change costs a write. */
  async setPollsFailing(tx: Transaction, bundle: Bundle, since: Date | null): Promise<void> {
    if (Boolean(bundle.pollsFailingSince) === Boolean(since)) return;
    bundle.pollsFailingSince = since;
    await this.save(tx, bundle);
  }

  async runNow(tx: Transaction, bundle: Bundle): Promise<void> {
    if (!triggerKindOf(bundle).runNow) throw conflict('not_polled', messages.notPolled());
    if (bundle.status === 'stopped') throw bundleStopped();
    await this.triggers.tell(tx, bundle, 'runNow');
  }

  async rotateUrl(tx: Transaction, bundle: Bundle): Promise<void> {
    if (!triggerKindOf(bundle).rotateUrl) throw conflict('not_webhook', messages.notWebhook());
    await this.apply(tx, bundle, { type: 'url_rotated' });
  }

  async delete(tx: Transaction, bundle: Bundle): Promise<void> {
    await this.stop(tx, bundle, { reason: 'manual' });
    bundle.deletedAt = this.clock.now();
    await this.save(tx, bundle);
    await this.triggers.tell(tx, bundle, 'deleted');
  }

  private async stopAllOf(tx: Transaction, ownerId: string): Promise<void> {
    const running = await tx.orm.findBy(Bundle, { ownerId, status: 'running' });
    for (const bundle of await this.lock(
      tx,
      running.map(({ id }) => id),
    ))
      await this.stop(tx, bundle, { reason: 'manual' });
  }
}
