import { Injectable } from '@nestjs/common';
import { Batcher } from '../platform/database/batcher.js';
import { Database } from '../platform/database/database.js';
import { Cipher } from '../platform/secrets/cipher.js';
import type { Connection } from './connection.entity.js';
import type { ConnectionSettings } from './connection.schemas.js';

export type OpenConnection = Connection & ConnectionSettings;

/** Reads connections for requests. Nothing is cached, so that an edit applies at once in every process. */
@Injectable()
export class ConnectionStore {
  private readonly reads = new Batcher((ids: string[]) => this.readAll(ids));

  constructor(
    private readonly db: Database,
    private readonly cipher: Cipher,
  ) {}

  async find(userId: string, id: string): Promise<OpenConnection | undefined> {
    const connection = await this.reads.add(id);
    return connection?.userId === userId ? connection : undefined;
  }

  open(connection: Connection): OpenConnection {
    return { ...connection, ...this.cipher.open<ConnectionSettings>(connection.sealed) };
  }

  private async readAll(ids: string[]): Promise<(OpenConnection | undefined)[]> {
    const rows = await this.db.query<Connection>('SELECT * FROM connections WHERE id = ANY($1)', [[...new Set(ids)]]);
    const byId = new Map(rows.map((row) => [row.id, this.open(row)]));
    return ids.map((id) => byId.get(id));
  }
}
