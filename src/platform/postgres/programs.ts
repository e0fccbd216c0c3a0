import { access, readdir, realpath } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { StartupError } from '../config/startup-error.js';
import { asAccount, isRoot, run, type Say } from './account.js';
import { condaPrefix, installCommand, installers, OLDEST_MAJOR } from './installers.js';

export type PostgresPrograms = { binDir: string; major: number };

const VERSIONED_ROOTS = [
  '/usr/lib/postgresql',
  '/opt/homebrew/opt',
  '/usr/local/opt',
  '/home/linuxbrew/.linuxbrew/opt',
];
const UNPRIVILEGED = { uid: 65534, gid: 65534 };

/** Reads what a program prints for `--version`; NaN if it names no PostgreSQL. */
export const majorIn = (output: string): number => Number(/\(PostgreSQL\) (\d+)/.exec(output)?.[1]);

/** The newest usable server programs on this machine. */
export async function findPostgres(): Promise<PostgresPrograms | null> {
  return (await listPostgres())[0] ?? null;
}

/** Like `findPostgres`, but installs the programs if the machine has none. */
export async function ensurePostgres(say: Say): Promise<PostgresPrograms> {
  const present = await findPostgres();
  if (present) return present;

  for (const installer of await installers()) {
    say(`PostgreSQL ${OLDEST_MAJOR} or later was not found. Installing it ${installer.how}; this can take minutes.`);
    await installer.install().catch((error: Error) => say(error.message.trim()));
    const installed = await findPostgres();
    if (installed) return installed;
  }
  throw new StartupError(
    `Sheaf needs PostgreSQL ${OLDEST_MAJOR} or later. Set DATABASE_URL, or install it with: ${installCommand()}`,
  );
}

/** Every usable installation, newest first. */
export async function listPostgres(): Promise<PostgresPrograms[]> {
  const found = await Promise.all((await programFolders()).map(inspect));
  return found.filter((programs) => programs !== null).sort((a, b) => b.major - a.major);
}

/** Where PostgreSQL's programs may be. */
export async function programFolders(): Promise<string[]> {
  const folders = new Set([
    ...(process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder)),
    ...(await Promise.all(VERSIONED_ROOTS.map(versionedFolders))).flat(),
    join(condaPrefix(), 'bin'),
  ]);
  return [...folders];
}

async function versionedFolders(root: string): Promise<string[]> {
  const names = await readdir(root).catch(() => []);
  return names.filter((name) => /^(\d+|postgresql(@\d+)?)$/.test(name)).map((name) => join(root, name, 'bin'));
}

async function inspect(folder: string): Promise<PostgresPrograms | null> {
  try {
    const server = await realpath(join(folder, 'postgres'));
    const binDir = dirname(server);
    await access(join(binDir, 'initdb'));
    // Programs that only root can run, such as those under its home, are of no use.
    const { stdout } = await run(server, ['--version'], asAccount(isRoot() ? UNPRIVILEGED : undefined));
    const major = majorIn(stdout);
    return major >= OLDEST_MAJOR ? { binDir, major } : null;
  } catch {
    return null;
  }
}
