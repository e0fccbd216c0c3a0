import type { Settings } from '../platform/config/settings.js';
import { StartupError } from '../platform/config/startup-error.js';
import type { Database } from '../platform/database/database.js';
import { findUnknownMigration, hasTable, MIGRATION_LOCK, refuseUnfitServer } from '../platform/database/migrate.js';
import { loadArchive, openArchive, type Archive } from '../platform/postgres/archive.js';
import { ensurePostgres } from '../platform/postgres/programs.js';
import { keyAtHand, keyFileOf, opens } from '../platform/secrets/key-check.js';
import { fileOf, KEY_BELONGS, keyPlace, withBareDatabase } from './backup.js';
import { say, type Options } from './command.js';
import { readSettings } from './database.js';

/** A Sheaf's connection beside the command's own two. */
const OTHER_SHEAFS = `
  SELECT pid FROM pg_stat_activity
  WHERE datname = current_database() AND application_name = 'sheaf' AND pid NOT IN (pg_backend_pid(), $1)`;

async function refuseTaken(db: Database, lockHolder: number | undefined): Promise<void> {
  if (!(await hasTable(db, 'key_check'))) return;
  const isInUse = (await db.query(OTHER_SHEAFS, [lockHolder])).length > 0;
  throw new StartupError(
    `${isInUse ? 'A Sheaf is using this database' : "This database holds Sheaf's data already"}, ` +
      'so it was left untouched. Restore with a new DATA_DIR, or with the DATABASE_URL of an empty database.',
  );
}

/** The lock makes a Sheaf that starts meanwhile wait for the restored data. It ends with its connection. */
async function restore(db: Database, archive: Archive): Promise<void> {
  const holder = await db.pool.connect();
  try {
    const { rows } = await holder.query<{ pid: number }>(
      `SELECT pg_advisory_lock(${MIGRATION_LOCK}), pg_backend_pid() AS pid`,
    );
    await refuseUnfitServer(db);
    await refuseTaken(db, rows[0]?.pid);
    await loadArchive(archive, db.url).catch(({ message }: Error) => {
      throw new StartupError(`The restore failed, and was rolled back.\n${message}`);
    });
  } finally {
    holder.release(true);
  }
}

function keyAdvice(settings: Settings, key: string | null, { keyCheck }: Archive): string {
  if (key !== null && opens(key, keyCheck)) return `The key in ${keyPlace(settings)} matches the backup.`;
  const finding =
    key === null ? 'There is no key here yet' : `The key in ${keyPlace(settings)} does NOT match the backup`;
  const step = settings.env.ENCRYPTION_KEY
    ? "set ENCRYPTION_KEY to the old Sheaf's, or to the text of the file encryption-key in its DATA_DIR"
    : `copy the file encryption-key from the old DATA_DIR to ${keyFileOf(settings)}, ` +
      'or set ENCRYPTION_KEY as the old Sheaf had it';
  return `${finding}. Before you start Sheaf, ${step}.`;
}

export async function run(options: Options): Promise<void> {
  const file = fileOf(options);
  const settings = readSettings();
  const key = await keyAtHand(settings);
  if (!settings.env.DATABASE_URL) await ensurePostgres(say);
  const archive = await openArchive(file);
  const unknown = await findUnknownMigration(archive.migrations);
  if (unknown) {
    throw new StartupError(
      `${file} was made by a newer Sheaf (it has the migration ${unknown}). Restore it with that version.`,
    );
  }
  await withBareDatabase(settings, (db) => restore(db, archive));
  say(`Restored ${file} into ${settings.env.DATABASE_URL ? 'the database at DATABASE_URL' : settings.dataDir}`);
  say(`${KEY_BELONGS}\n${keyAdvice(settings, key, archive)}`);
}
