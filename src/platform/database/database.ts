import type { ClientBase, Pool, PoolClient } from 'pg';
import { DataSource, type EntityManager } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { StartupError } from '../config/startup-error.js';
import { HotStatements } from './hot-statements.js';
import { SnakeCaseNaming } from './naming.js';
import { rowsOf } from './rows.js';

/** A process that froze inside a transaction must not keep its locks past its lease. */
const IDLE_TRANSACTION_MS = 15_000;
const CONNECT_MS = 5000;

export type EntityClass = new () => object;

/** The database, or one transaction on it. */
export interface Sql {
  readonly orm: EntityManager;
  /** Rows come back with camelCase names. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

export interface Transaction extends Sql {
  afterCommit(action: () => void): void;
}

/** Turns rows into one array per column, which is what `unnest` takes. */
export function columns<Row>(rows: Row[], cellsOf: (row: Row) => unknown[]): unknown[][] {
  const table = rows.map(cellsOf);
  return (table[0] ?? []).map((_, at) => table.map((cells) => cells[at]));
}

/** A `text` column takes neither NUL nor half a surrogate pair. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\ufffd');
}

export class Database implements Sql {
  readonly orm: EntityManager;
  readonly pool: Pool;

  private constructor(
    readonly url: string,
    readonly source: DataSource,
    readonly hot: HotStatements,
  ) {
    this.orm = source.manager;
    this.pool = (source.driver as PostgresDriver).master as Pool;
  }

  static async connect(url: string, entities: EntityClass[], poolSize: number): Promise<Database> {
    const config = {
      connectionString: url,
      connectionTimeoutMillis: CONNECT_MS,
      application_name: 'sheaf',
      keepAlive: true,
      idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
      options: '-c jit=off',
      // A lost connection shows as the failure of the statement that needs it.
      onConnect: (client: ClientBase) => void client.on('error', () => {}),
    };
    const source = new DataSource({
      type: 'postgres',
      entities,
      poolSize,
      namingStrategy: new SnakeCaseNaming(),
      installExtensions: false,
      parseInt8: true,
      poolErrorHandler: () => {},
      extra: config,
    });
    await source.initialize().catch(({ message, code }: NodeJS.ErrnoException) => {
      throw new StartupError(`DATABASE_URL: could not connect to the database: ${message || code}`);
    });
    return new Database(url, source, new HotStatements(config));
  }

  query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return rowsOf(this.pool, { text, values });
  }

  async transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const runner = this.source.createQueryRunner();
    const afterwards: (() => void)[] = [];
    try {
      const client = (await runner.connect()) as PoolClient;
      await runner.startTransaction();
      const result = await work({
        orm: runner.manager,
        query: (text, values) => rowsOf(client, { text, values }),
        afterCommit: (action) => afterwards.push(action),
      });
      await runner.commitTransaction();
      for (const action of afterwards) action();
      return result;
    } catch (error) {
      // If the connection is gone, so is the transaction.
      if (runner.isTransactionActive) await runner.rollbackTransaction().catch(() => {});
      throw error;
    } finally {
      await runner.release();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.hot.close(), this.source.destroy()]);
  }
}
