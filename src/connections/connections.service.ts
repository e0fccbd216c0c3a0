import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../accounts/actor.js';
import { ownerZone } from '../accounts/timezone.js';
import type { WorkspaceId } from '../accounts/workspace.entity.js';
import { Workspaces } from '../accounts/workspaces.service.js';
import { openDocument, sealDocument } from '../formats/documents.js';
import { findPage, mapPage, type Page, type PageQuery } from '../platform/api/paging.js';
import { found, invalid } from '../platform/api/problem.js';
import { parseInput } from '../platform/api/validation.js';
import { Clock } from '../platform/clock/clock.js';
import { Settings } from '../platform/config/settings.js';
import { Database, type Sql, type Transaction } from '../platform/database/database.js';
import { Hook } from '../platform/database/hook.js';
import { presentable, type Failure } from '../platform/failure.js';
import { defineMessages } from '../platform/messages/messages.js';
import { Cipher } from '../platform/secrets/cipher.js';
import { Redactor } from '../platform/secrets/redactor.js';
import { originOf, unmaskSettings } from '../requests/masked-settings.js';
import { authKindOf } from './auth.js';
import { Caller } from './caller.js';
import { ConnectionStore, type OpenConnection } from './connection-store.js';
import { Connection } from './connection.entity.js';
import {
  plainSettingsSchema,
  type ConnectionInput,
  type ConnectionPatch,
  type ConnectionSettings,
  type ConnectionView,
  type SaveQuery,
} from './connection.schemas.js';
import { edited, maskConnection } from './masks.rules.js';
import { PendingAuthorization } from './oauth/authorization.entity.js';
import { kindOf, tidied, validate } from './settings.rules.js';
import { Postman } from './smtp/postman.js';
import { replacedTokens, TokenKeeper } from './tokens/token-keeper.js';
import { consentOf, keepsTokens, redirectUrlOf } from './tokens/token.rules.js';

const messages = defineMessages('connections', {
  otherApp: {
    en: 'cannot be changed; make a new connection',
    ru: 'приложение подключения изменить нельзя; создайте новое подключение',
  },
});

/** Works out the settings of an app's connection, from what is typed and what is stored. It may throw a 400. */
export type SettingsOfApp = (
  sql: Sql,
  app: { workspaceId: WorkspaceId; appId: string },
  typed: ConnectionPatch,
  stored?: ConnectionSettings,
) => Promise<ConnectionSettings>;

const originsOf = ({ baseUrl, app }: ConnectionSettings): string[] =>
  [baseUrl, ...Object.values(app?.baseUrls ?? {})].map(originOf);

/** The parts of a plain connection that an edit sets. */
function plainPatch(typed: ConnectionPatch): Partial<ConnectionSettings> {
  const patch = parseInput(plainSettingsSchema.partial({ baseUrl: true }), { ...typed, auth: typed.auth ?? undefined });
  return Object.fromEntries(Object.entries(patch).filter(([part]) => part in typed));
}

@Injectable()
export class Connections {
  /** A listener refuses the deletion by throwing. */
  readonly deleting = new Hook<Connection>();
  /** Its `baseUrl` is about to get another origin. A listener refuses that by throwing. */
  readonly moving = new Hook<Connection>();
  readonly rateLimitChanged = new Hook<Connection>();
  /** Its new settings have been written. The event is the row as it was before. */
  readonly edited = new Hook<Connection>();
  private settingsOfApp: SettingsOfApp;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cipher: Cipher,
    private readonly store: ConnectionStore,
    private readonly caller: Caller,
    private readonly tokens: TokenKeeper,
    private readonly postman: Postman,
    private readonly settings: Settings,
    private readonly workspaces: Workspaces,
  ) {}

  /** Apps come after connections in the order of imports, so they hand this in. */
  useApps(settingsOfApp: SettingsOfApp): void {
    this.settingsOfApp = settingsOfApp;
  }

  async list(actor: Actor, query: PageQuery): Promise<Page<ConnectionView>> {
    return mapPage(await findPage(this.db.orm, Connection, { workspaceId: actor.workspaceId }, query), (row) =>
      this.view(row),
    );
  }

  async read(actor: Actor, id: string): Promise<ConnectionView> {
    return this.view(
      found(await this.db.orm.findOneBy(Connection, { id, workspaceId: actor.workspaceId }), 'connection'),
    );
  }

  async create(
    actor: Actor,
    { name, app: appId = null, ...typed }: ConnectionInput,
    { check }: SaveQuery = {},
  ): Promise<ConnectionView> {
    const settings = appId
      ? await this.settingsOfApp(this.db, { workspaceId: actor.workspaceId, appId }, typed)
      : tidied(
          unmaskSettings(
            { ...parseInput(plainSettingsSchema, { ...typed, auth: typed.auth ?? undefined }), app: null },
            undefined,
          ),
        );
    const id = randomUUID();
    const row = {
      id,
      name,
      createdAt: this.clock.now(),
      version: 1,
      appId: appId || null,
      ...this.seal(settings),
    };
    await this.db.transaction(async (tx) =>
      tx.orm.insert(Connection, { ...row, ...(await this.workspaces.ownedBy(tx, actor)) }),
    );
    return check === 'false' ? this.read(actor, id) : this.check(actor, id);
  }

  async update(actor: Actor, id: string, patch: ConnectionPatch, { check }: SaveQuery = {}): Promise<ConnectionView> {
    await this.db.transaction(async (tx) => this.edit(tx, await this.lock(tx, actor, id), patch));
    return check === 'false' ? this.read(actor, id) : this.check(actor, id);
  }

  /** For a connection whose app has changed since it was saved. Throws what an edit would. */
  async workOutAgain(connection: Connection): Promise<void> {
    await this.db.transaction(async (tx) => {
      const row = await this.lock(tx, connection, connection.id);
      if (row.version !== connection.version) return;
      await this.edit(tx, row, {});
      // The last check still holds, unless the edit has dropped the tokens that it was made with.
      const { id, tokenRound, status, error } = row;
      await tx.orm.update(Connection, { id, tokenRound }, { status, error });
    });
  }

  private async edit(
    tx: Transaction,
    row: Connection,
    { name = row.name, app, ...typed }: ConnectionPatch,
  ): Promise<void> {
    const { id, workspaceId, appId } = row;
    if (app !== undefined && app !== appId) throw invalid('app', messages.otherApp());
    const stored = openDocument<ConnectionSettings>(this.cipher, 'connection', row.sealed);
    const settings = appId
      ? await this.settingsOfApp(tx, { workspaceId, appId }, typed, stored)
      : edited(stored, plainPatch(typed));
    await tx.orm.update(Connection, id, { name, version: row.version + 1, ...this.seal(settings) });
    if (originsOf(settings).some((origin) => !originsOf(stored).includes(origin))) await this.moving.emit(tx, row);
    if (!isDeepStrictEqual(settings.rateLimit, stored.rateLimit)) await this.rateLimitChanged.emit(tx, row);
    if (!keepsTokens(stored, settings)) {
      await tx.orm.update(Connection, id, replacedTokens(row, null));
      await tx.orm.delete(PendingAuthorization, { connectionId: id });
    }
    await this.edited.emit(tx, row);
  }

  delete(actor: Actor, id: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      await this.deleting.emit(tx, await this.lock(tx, actor, id));
      await tx.orm.delete(Connection, id);
    });
  }

  /** Tries the connection, if there is a way to, and keeps the result. */
  async check(actor: Actor, id: string, { hasNewTokens = false } = {}): Promise<ConnectionView> {
    const connection = found(await this.store.find(actor.workspaceId, id), 'connection');
    const redactor = new Redactor();
    const error = await this.probe(connection, redactor, hasNewTokens);
    if (error !== undefined) {
      const result = { status: error ? 'error' : 'ok', error: error && presentable(error, redactor) } as const;
      await this.db.orm.update(Connection, { id, version: connection.version }, result);
    } else if (connection.status === 'ok') {
      await this.db.orm.update(Connection, { id, version: connection.version, status: 'ok' }, { status: 'unchecked' });
    }
    return this.read(actor, id);
  }

  /** Null if it works, and undefined if there is nothing to try. */
  private async probe(
    connection: OpenConnection,
    redactor: Redactor,
    hasNewTokens: boolean,
  ): Promise<Failure | null | undefined> {
    const { id, workspaceId, ownerId, kind, auth, check, sealedTokens, tokenError } = connection;
    if (kind === 'smtp') return this.postman.verify(connection, redactor);
    if (authKindOf(auth).tokens) {
      if (consentOf(auth) && !sealedTokens) return undefined;
      // A token that is held proves nothing. One from a consent even outlives the client secret that got it.
      const needsProof = !hasNewTokens && (!check || consentOf(auth) !== undefined);
      const renews = tokenError !== null || (needsProof && this.tokens.canRenew(connection));
      const access = await (renews ? this.tokens.renew(connection) : this.tokens.access(connection));
      if (access.error) return access.error;
      if (!check) return renews || hasNewTokens ? null : undefined;
    }
    if (!check) return undefined;
    const scope = {
      data: {},
      now: this.clock.now().getTime(),
      seed: randomUUID(),
      zone: await ownerZone(this.db, ownerId),
    };
    const context = { workspaceId, scope, redactor, field: 'check', isCheck: true };
    return (await this.caller.call({ ...check, connectionId: id }, context)).error;
  }

  private async lock(tx: Transaction, actor: Pick<Actor, 'workspaceId'>, id: string): Promise<Connection> {
    const row = await tx.orm.findOne(Connection, {
      where: { id, workspaceId: actor.workspaceId },
      lock: { mode: 'pessimistic_write' },
    });
    return found(row, 'connection');
  }

  private seal(settings: ConnectionSettings): Pick<Connection, 'kind' | 'sealed' | 'status' | 'error'> {
    validate(settings);
    return {
      kind: kindOf(settings),
      sealed: sealDocument(this.cipher, settings),
      status: 'unchecked',
      error: null,
    };
  }

  private view({ id, name, sealed, status, error, sealedTokens, tokenError, createdAt }: Connection): ConnectionView {
    const settings = openDocument<ConnectionSettings>(this.cipher, 'connection', sealed);
    return {
      id,
      name,
      ...maskConnection(settings),
      status: tokenError ? 'error' : status,
      error: error ?? tokenError,
      authorized: authKindOf(settings.auth).tokens ? sealedTokens !== null : null,
      redirectUrl: consentOf(settings.auth) ? redirectUrlOf(this.settings.publicUrl) : null,
      createdAt,
    };
  }
}
