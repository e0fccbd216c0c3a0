import { readdir, readFile } from 'node:fs/promises';
import { runMigrations } from 'graphile-worker';
import { MigrationExecutor, type MigrationInterface, type QueryRunner } from 'typeorm';
import { StartupError } from '../config/startup-error.js';
import { OLDEST_MAJOR } from '../postgres/installers.js';
import type { Database } from './database.js';

export const MIGRATIONS_FOLDER = new URL('../../../migrations/', import.meta.url);
export const MIGRATION_LOCK = `hashtext('sheaf migrations')`;

/** A migration is a file named `<timestamp>-<name>.sql`. There is no way down: restore a backup instead. */
export async function loadMigrations(): Promise<MigrationInterface[]> {
  const files = (await readdir(MIGRATIONS_FOLDER)).filter((file) => file.endsWith('.sql')).sort();
  return files.map((file) => ({
    name: file.replace(/^(\d+)-(.*)\.sql$/, '$2-$1'),
    up: async (runner: QueryRunner) =>
      void (await runner.query(await readFile(new URL(file, MIGRATIONS_FOLDER), 'utf8'))),
    down: () => Promise.reject(new Error('Migrations cannot be reverted')),
  }));
}

/** The first of these migrations that only a newer Sheaf has. */
export async function findUnknownMigration(applied: string[]): Promise<string | undefined> {
  const known = await loadMigrations();
  return applied.find((name) => !known.some((migration) => migration.name === name));
}

export async function refuseUnfitServer(db: Database): Promise<void> {
  const [server] = await db.query<{ encoding: string }>(`SELECT current_setting('server_encoding') AS encoding`);
  if ((await serverMajor(db)) < OLDEST_MAJOR || server?.encoding !== 'UTF8') {
    throw new StartupError(`DATABASE_URL: Sheaf needs a UTF8 database on PostgreSQL ${OLDEST_MAJOR} or later.`);
  }
}

export async function serverMajor(db: Database): Promise<number> {
  const [server] = await db.query<{ major: number }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major`,
  );
  return server?.major ?? 0;
}

export async function hasTable(db: Database, name: string): Promise<boolean> {
  return (await db.query('SELECT 1 AS found WHERE to_regclass($1) IS NOT NULL', [name])).length > 0;
}

async function refuseNewerSchema(db: Database): Promise<void> {
  if (!(await hasTable(db, 'migrations'))) return;
  const applied = await db.query<{ name: string }>('SELECT name FROM migrations');
  const unknown = await findUnknownMigration(applied.map(({ name }) => name));
  if (!unknown) return;
  throw new StartupError(
    `The database was last used by a newer Sheaf (it has the migration ${unknown}), and was left untouched. ` +
      'Install that version again. Or take a file that "sheaf backup" made before the upgrade, ' +
      'and run "sheaf restore" with a new DATA_DIR or an empty database.',
  );
}

/** Brings the schema up to date. The lock lets any number of processes start at the same moment. */
export async function migrate(db: Database): Promise<void> {
  const migrations = await loadMigrations();
  const runner = db.source.createQueryRunner();
  try {
    await runner.query(`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
    await refuseUnfitServer(db);
    await refuseNewerSchema(db);
    db.source.migrations.splice(0, Infinity, ...migrations);
    await new MigrationExecutor(db.source, runner).executePendingMigrations();
    await runMigrations({ connectionString: db.url });
  } finally {
    await runner.query(`SELECT pg_advisory_unlock(${MIGRATION_LOCK})`).finally(() => runner.release());
  }
}
