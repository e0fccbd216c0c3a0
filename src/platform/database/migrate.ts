import { readdir, readFile } from 'node:fs/promises';
import { runMigrations } from 'graphile-worker';
import { MigrationExecutor, type MigrationInterface, type QueryRunner } from 'typeorm';
import { StartupError } from '../config/startup-error.js';
import type { Database } from './database.js';

export const MIGRATIONS_FOLDER = new URL('../../../migrations/', import.meta.url);
const MIGRATION_LOCK = `hashtext('sheaf migrations')`;
const OLDEST_SERVER = 15;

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

async function refuseUnfit(db: Database, known: MigrationInterface[]): Promise<void> {
  const [server] = await db.query<{ major: number; encoding: string; migrated: boolean }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding,
            to_regclass('migrations') IS NOT NULL AS migrated`,
  );
  if (!server || server.major < OLDEST_SERVER || server.encoding !== 'UTF8') {
    throw new StartupError(`DATABASE_URL: Sheaf needs a UTF8 database on PostgreSQL ${OLDEST_SERVER} or later.`);
  }
  const applied = server.migrated ? await db.query<{ name: string }>('SELECT name FROM migrations') : [];
  const unknown = applied.find(({ name }) => !known.some((migration) => migration.name === name));
  if (unknown) {
    throw new StartupError(
      `The database was last used by a newer Sheaf (it has the migration ${unknown.name}), and was left untouched. ` +
        'Install that version again, or restore a backup made by this one.',
    );
  }
}

/** Brings the schema up to date. The lock lets any number of processes start at the same moment. */
export async function migrate(db: Database): Promise<void> {
  const migrations = await loadMigrations();
  const runner = db.source.createQueryRunner();
  try {
    await runner.query(`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
    await refuseUnfit(db, migrations);
    db.source.migrations.splice(0, Infinity, ...migrations);
    await new MigrationExecutor(db.source, runner).executePendingMigrations();
    await runMigrations({ connectionString: db.url });
  } finally {
    await runner.query(`SELECT pg_advisory_unlock(${MIGRATION_LOCK})`).finally(() => runner.release());
  }
}
