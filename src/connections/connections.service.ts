import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { findPage, mapPage, type Page, type PageQuery } from '../platform/api/paging.js';
import { found, invalidFields } from '../platform/api/problem.js';
import { Clock } from '../platform/clock/clock.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { Hook } from '../platform/database/hook.js';
import { Cipher } from '../platform/secrets/cipher.js';
import { MASK } from '../platform/secrets/embedded.js';
import { Redactor } from '../platform/secrets/redactor.js';
import { presentable } from '../requests/failure.js';
import { FieldCheck } from '../requests/field-check.js';
import { maskSettings, unmaskSettings } from '../requests/masked-settings.js';
import { isHttpUrl } from '../requests/url.js';
import { maskAuth } from './auth.js';
import { Caller } from './caller.js';
import { ConnectionStore } from './connection-store.js';
import { Connection } from './connection.entity.js';
import type { ConnectionInput, ConnectionSettings, ConnectionView } from './connection.schemas.js';

function validate({ baseUrl, auth, check: request }: ConnectionSettings): void {
  const check = new FieldCheck();
  if (!isHttpUrl(baseUrl)) check.fail('baseUrl', 'must be a valid URL that starts with http:// or https://');
  for (const [field, value] of Object.entries(auth))
    if (value === MASK) check.fail(`auth.${field}`, 'type the value itself');
  if (request) check.request('check', request, true);
  if (request?.connectionId) check.fail('check.connectionId', 'a check always uses its own connection');
  if (check.findings.errors.length > 0) throw invalidFields(check.findings.errors);
}

@Injectable()
export class Connections {
  /** A listener refuses the deletion by throwing. */
  readonly deleting = new Hook<Connection>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cipher: Cipher,
    private readonly store: ConnectionStore,
    private readonly caller: Caller,
  ) {}

  async list(userId: string, query: PageQuery): Promise<Page<ConnectionView>> {
    return mapPage(await findPage(this.db.orm, Connection, { userId }, query), (row) => this.view(row));
  }

  async read(userId: string, id: string): Promise<ConnectionView> {
    return this.view(found(await this.db.orm.findOneBy(Connection, { id, userId }), 'connection'));
  }

  async create(userId: string, { name, ...settings }: ConnectionInput): Promise<ConnectionView> {
    const id = randomUUID();
    const row = { id, userId, name, createdAt: this.clock.now(), version: 1, ...this.seal(settings) };
    await this.db.orm.insert(Connection, row);
    return this.check(userId, id);
  }

  async update(userId: string, id: string, { name, ...patch }: Partial<ConnectionInput>): Promise<ConnectionView> {
    await this.db.transaction(async (tx) => {
      const row = await this.lock(tx, userId, id);
      const stored = this.cipher.open<ConnectionSettings>(row.sealed);
      const sealed = this.seal({ ...stored, ...patch }, stored);
      await tx.orm.update(Connection, id, { name: name ?? row.name, version: row.version + 1, ...sealed });
    });
    return this.check(userId, id);
  }

  delete(userId: string, id: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      await this.deleting.emit(tx, await this.lock(tx, userId, id));
      await tx.orm.delete(Connection, id);
    });
  }

  /** Runs the check request, if there is one, and keeps its result. */
  async check(userId: string, id: string): Promise<ConnectionView> {
    const { check, version } = found(await this.store.find(userId, id), 'connection');
    if (check) {
      const redactor = new Redactor();
      const scope = { data: {}, now: this.clock.now().getTime(), seed: randomUUID() };
      const { error } = await this.caller.call(
        { ...check, connectionId: id },
        { userId, scope, redactor, field: 'check' },
      );
      const result = { status: error ? 'error' : 'ok', error: error && presentable(error, redactor) } as const;
      await this.db.orm.update(Connection, { id, version }, result);
    }
    return this.read(userId, id);
  }

  private async lock(tx: Transaction, userId: string, id: string): Promise<Connection> {
    const row = await tx.orm.findOne(Connection, { where: { id, userId }, lock: { mode: 'pessimistic_write' } });
    return found(row, 'connection');
  }

  private seal(
    edited: ConnectionSettings,
    stored?: ConnectionSettings,
  ): Pick<Connection, 'sealed' | 'status' | 'error'> {
    const settings = unmaskSettings(edited, stored);
    validate(settings);
    return { sealed: this.cipher.seal(settings), status: 'unchecked', error: null };
  }

  private view({ id, name, sealed, status, error, createdAt }: Connection): ConnectionView {
    const settings = this.cipher.open<ConnectionSettings>(sealed);
    return { id, name, ...maskSettings({ ...settings, auth: maskAuth(settings.auth) }), status, error, createdAt };
  }
}
