import { execFile } from 'node:child_process';
import { chmod, chown, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { StartupError } from '../config/startup-error.js';

/** The user that PostgreSQL's programs run as; undefined stands for Sheaf's own. */
export type Account = { uid: number; gid: number } | undefined;
export type Say = (line: string) => void;

const OWN_USER = 'sheaf-postgres';

export const run = promisify(execFile);

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Sheaf's environment holds secrets, and perhaps PG* variables meant for another server, so it is not passed on. */
export function asAccount(account: Account): { uid?: number; gid?: number; cwd: string; env: NodeJS.ProcessEnv } {
  return { ...account, cwd: '/', env: { PATH: '/usr/bin:/bin', LC_ALL: 'C' } };
}

/** PostgreSQL refuses to run as root. A cluster keeps the user who owns it. */
export async function chooseAccount(clusterDir: string, say: Say): Promise<Account> {
  if (!isRoot()) return undefined;
  const cluster = await stat(clusterDir).catch(() => null);
  if (cluster && cluster.uid !== 0) return { uid: cluster.uid, gid: cluster.gid };

  const account = (await lookUp(OWN_USER)) ?? (await lookUp('postgres')) ?? (await createUser(say));
  // A copy that root restored from a backup belongs to root.
  if (cluster && account) await run('chown', ['-R', `${account.uid}:${account.gid}`, clusterDir]);
  return account;
}

/** Lets the account pass through the data folder, without listing it. No other folder is changed. */
export async function letThrough(account: Account, dataDir: string): Promise<void> {
  if (!account || (await canEnter(account, dataDir))) return;
  const { uid, gid, mode } = await stat(dataDir);
  // A start at the same moment has just let the account through.
  if (gid === account.gid && (mode & 0o777) === 0o710) return;
  const isRootsAlone = uid === 0 && (mode & 0o077) === 0;
  const isHome = dataDir === (await realpath(homedir()).catch(() => null));
  if (isRootsAlone && !isHome && (await canEnter(account, dirname(dataDir)))) {
    await chown(dataDir, uid, account.gid);
    await chmod(dataDir, 0o710);
    return;
  }
  throw new StartupError(
    `PostgreSQL cannot run as root, and its user (uid ${account.uid}) cannot reach ${dataDir}. ` +
      'Set DATA_DIR to a folder such as /var/lib/sheaf, or run Sheaf as an ordinary user.',
  );
}

export async function handOver(account: Account, path: string): Promise<void> {
  if (account) await chown(path, account.uid, account.gid);
}

function canEnter(account: Account, folder: string): Promise<boolean> {
  return run('test', ['-x', folder], asAccount(account)).then(
    () => true,
    () => false,
  );
}

async function lookUp(user: string): Promise<Account> {
  const id = async (flag: string): Promise<number> => Number((await run('id', [flag, user])).stdout);
  try {
    return { uid: await id('-u'), gid: await id('-g') };
  } catch {
    return undefined;
  }
}

/** Not `nobody`: other services share that user, and could read the database. */
async function createUser(say: Say): Promise<Account> {
  say(`PostgreSQL cannot run as root. Creating the system user ${OWN_USER} for it.`);
  await run('useradd', ['--system', '--user-group', '--shell', '/bin/false', OWN_USER]).catch(() => null);
  const account = await lookUp(OWN_USER);
  if (account) return account;
  throw new StartupError(`Could not create the user ${OWN_USER}. Create it, or run Sheaf as an ordinary user.`);
}
