import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../accounts/actor.js';
import { Workspaces } from '../accounts/workspaces.service.js';
import { Bundles } from '../bundles/bundles.service.js';
import { Connection } from '../connections/connection.entity.js';
import { conflict, found } from '../platform/api/problem.js';
import { Clock } from '../platform/clock/clock.js';
import { Database, storableText, type Transaction } from '../platform/database/database.js';
import { Hook } from '../platform/database/hook.js';
import { defineMessages } from '../platform/messages/messages.js';
import type { AppRecords } from './registry/app-records.js';
import { App as AppRow } from './registry/app.entity.js';
import { isOwnAppId } from './registry/apps.js';
import { BuiltInApps } from './registry/built-in-apps.js';
import { OwnApps } from './registry/own-apps.js';
import { UpdateCheck } from './update-check.js';

const messages = defineMessages('appEdits', {
  builtIn: {
    en: 'A built-in app cannot be changed. Export its manifest, and add that as an app of your own.',
    ru: 'Встроенное приложение изменить нельзя. Выгрузите его манифест и добавьте как своё приложение.',
  },
  hasConnections: {
    en: 'It has {count, plural, one {the connection} other {the connections}} {names}. Delete {count, plural, one {that} other {those}} first.',
    ru: 'У него есть {count, plural, =1 {подключение} other {подключения}} {names}. Сначала удалите {count, plural, =1 {его} other {их}}.',
  },
});

const LONGEST_NAME = 200;

/** Adds, updates and deletes a workspace's own apps. The records must be those of a valid manifest. */
@Injectable()
export class AppEdits {
  /** The new version has been written, and has passed its check. */
  readonly updated = new Hook<AppRow>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly builtIn: BuiltInApps,
    private readonly own: OwnApps,
    private readonly bundles: Bundles,
    private readonly updateCheck: UpdateCheck,
    private readonly workspaces: Workspaces,
  ) {}

  /** Gives the new app's id. */
  async create(actor: Actor, records: AppRecords): Promise<string> {
    const id = randomUUID();
    await this.db.transaction(async (tx) => {
      const owned = await this.workspaces.ownedBy(tx, actor);
      await tx.orm.insert(AppRow, { id, createdAt: this.clock.now(), ...owned, ...this.columnsOf(records) });
      await this.own.replaceParts(tx, id, records.parts);
    });
    return id;
  }

  /** Throws a 409 that names each bundle and connection that it would break, unless that is forced. */
  async replace(actor: Actor, id: string, records: AppRecords, { force = false } = {}): Promise<void> {
    await this.refuseBuiltIn(id);
    await this.db.transaction(async (tx) => {
      const row = await this.lock(tx, actor, id);
      await this.updateCheck.around(tx, row, force, async () => {
        await tx.orm.update(AppRow, id, this.columnsOf(records));
        await this.own.replaceParts(tx, id, records.parts);
      });
      await this.bundles.noteMove(tx, row);
      await this.updated.emit(tx, row);
    });
  }

  async delete(actor: Actor, id: string): Promise<void> {
    await this.refuseBuiltIn(id);
    await this.db.transaction(async (tx) => {
      const row = await this.lock(tx, actor, id);
      await this.bundles.refuseIfUsed(tx, row);
      const connections = await tx.orm.findBy(Connection, { workspaceId: row.workspaceId, appId: id });
      const names = connections.map(({ name }) => `"${name}"`).join(', ');
      if (names) throw conflict('in_use', messages.hasConnections({ names, count: connections.length }));
      await tx.orm.delete(AppRow, id);
    });
  }

  private async refuseBuiltIn(id: string): Promise<void> {
    if ((await this.builtIn.ids()).includes(id)) throw conflict('built_in', messages.builtIn());
  }

  /** Saving a bundle that uses the app waits for this lock, and is then checked against the new version. */
  private async lock(tx: Transaction, { workspaceId }: Actor, id: string): Promise<AppRow> {
    const lock = { mode: 'pessimistic_write' } as const;
    return found(isOwnAppId(id) ? await tx.orm.findOne(AppRow, { where: { id, workspaceId }, lock }) : null, 'app');
  }

  private columnsOf({
    name,
    words,
    summary,
    head,
  }: AppRecords): Pick<AppRow, 'name' | 'words' | 'summary' | 'head' | 'revision' | 'updatedAt'> {
    const shortName = storableText(name.trim().slice(0, LONGEST_NAME)) || 'App';
    return { name: shortName, words, summary, head, revision: randomUUID(), updatedAt: this.clock.now() };
  }
}
