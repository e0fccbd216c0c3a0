import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Settings } from '../platform/config/settings.js';
import { StartupError } from '../platform/config/startup-error.js';
import { Database } from '../platform/database/database.js';
import { hasTable, serverMajor } from '../platform/database/migrate.js';
import { clusterDirOf } from '../platform/postgres/cluster-files.js';
import { dump, refuseExisting } from '../platform/postgres/dump.js';
import { keyAtHand, keyFileOf, opens, readKeyCheck } from '../platform/secrets/key-check.js';
import { say, UsageError, type Options } from './command.js';
import { readSettings, withDatabaseUrl } from './database.js';

export const KEY_BELONGS =
  'The encryption key belongs with the backup, and is not in it: Sheaf cannot start without it.';

export function fileOf({ file }: Options): string {
  if (typeof file !== 'string' || !file) throw new UsageError('--file is required');
  return resolve(file);
}

export function keyPlace(settings: Settings): string {
  return settings.env.ENCRYPTION_KEY ? 'the setting ENCRYPTION_KEY' : `the file ${keyFileOf(settings)}`;
}

/** The database as it is: no migration runs, and no key is generated. */
export function withBareDatabase<T>(settings: Settings, work: (db: Database) => Promise<T>): Promise<T> {
  return withDatabaseUrl(settings, async (url) => {
    const db = await Database.connect(url, [], 2);
    return work(db).finally(() => db.close());
  });
}

export async function run(options: Options): Promise<void> {
  const file = fileOf(options);
  const settings = readSettings();
  refuseExisting(file);
  const nothing = new StartupError(
    `There is no Sheaf database ${settings.env.DATABASE_URL ? 'at DATABASE_URL' : `in ${settings.dataDir}`}, ` +
      'so no backup was made. Use the DATA_DIR or DATABASE_URL that Sheaf runs with.',
  );
  if (!settings.env.DATABASE_URL && !existsSync(clusterDirOf(settings.dataDir))) throw nothing;
  const key = await keyAtHand(settings);

  const keyCheck = await withBareDatabase(settings, async (db) => {
    const sealed = (await hasTable(db, 'key_check')) && (await readKeyCheck(db));
    if (!sealed) throw nothing;
    await dump(db.url, await serverMajor(db), file);
    return sealed;
  });
  say(`Wrote the backup ${file}\n${KEY_BELONGS}`);
  if (key !== null && opens(key, keyCheck)) return say(`It is in ${keyPlace(settings)}. Keep a copy in a safe place.`);
  say(
    `It is NOT in ${keyPlace(settings)}. Keep a copy of the ENCRYPTION_KEY that Sheaf runs with, ` +
      'or else of the file encryption-key in its DATA_DIR.',
  );
}
