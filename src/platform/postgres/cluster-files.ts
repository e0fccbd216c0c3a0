import { existsSync } from 'node:fs';
import { access, constants, mkdir, mkdtemp, open, readdir, readFile, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { StartupError } from '../config/startup-error.js';
import { asAccount, handOver, isRoot, run, type Account } from './account.js';
import { installCommand } from './installers.js';
import { listPostgres, type PostgresPrograms } from './programs.js';

export const SUPERUSER = 'sheaf';

const DRAFT_PREFIX = 'postgres-draft-';
// Byte order never changes with a system upgrade, so indexes stay valid; letter case still follows Unicode.
const LOCALE = ['--locale=C', `--lc-ctype=${process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'}`];

export function clusterDirOf(dataDir: string): string {
  return join(dataDir, 'postgres');
}

/** Makes the data folder if need be, and returns its real path. */
export async function openDataDir(dataDir: string): Promise<string> {
  try {
    await mkdir(dirname(dataDir), { recursive: true, mode: isRoot() ? 0o755 : 0o700 });
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await access(dataDir, constants.W_OK | constants.X_OK);
    return await realpath(dataDir);
  } catch (error) {
    throw new StartupError(`Cannot use ${dataDir} (${(error as Error).message}). Set DATA_DIR to a writable folder.`);
  }
}

/** The programs of the major version that made the cluster, or null if there is no cluster yet. */
export async function programsOfCluster(clusterDir: string): Promise<PostgresPrograms | null> {
  if (!existsSync(clusterDir)) return null;
  const version = await readFile(join(clusterDir, 'PG_VERSION'), 'utf8').catch((error: Error) => {
    throw new StartupError(
      `Cannot read the database in ${clusterDir} (${error.message}). ` +
        'Run Sheaf as the user who made it, or set DATA_DIR to another folder.',
    );
  });
  const major = Number(version);
  const programs = (await listPostgres()).find((installed) => installed.major === major);
  if (programs) return programs;
  throw new StartupError(
    `The database in ${clusterDir} was made by PostgreSQL ${major}, which is not installed. ` +
      `It was left untouched. Put that version's programs on PATH, or install them with: ${installCommand(major)}\n` +
      'To change the version after that, run "sheaf backup", then "sheaf restore" with a new DATA_DIR.',
  );
}

/** Builds the cluster under another name and then renames it, so that it exists whole or not at all. */
export async function createCluster(clusterDir: string, programs: PostgresPrograms, account: Account): Promise<void> {
  const dataDir = dirname(clusterDir);
  const draft = await mkdtemp(join(dataDir, DRAFT_PREFIX));
  const options = ['--encoding=UTF8', ...LOCALE, `--username=${SUPERUSER}`, '--auth-local=trust', '--auth-host=reject'];
  try {
    await handOver(account, draft);
    await run(join(programs.binDir, 'initdb'), ['--pgdata', draft, ...options], asAccount(account));
    await rename(draft, clusterDir);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    // Another Sheaf was quicker; the owner's lock settles which of the two goes on.
    if (existsSync(clusterDir)) return;
    throw new StartupError(`Could not create the database in ${clusterDir}. ${(error as Error).message}`);
  }
  const folder = await open(dataDir);
  await folder.sync().finally(() => folder.close());
}

export async function removeDrafts(dataDir: string): Promise<void> {
  for (const name of (await readdir(dataDir)).filter((entry) => entry.startsWith(DRAFT_PREFIX))) {
    // An orphaned initdb may still be writing there; the next start tries again.
    await rm(join(dataDir, name), { recursive: true, force: true }).catch(() => null);
  }
}
