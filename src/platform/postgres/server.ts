import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, open, readFile, rmdir } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { StartupError } from '../config/startup-error.js';
import { asAccount, handOver, type Account } from './account.js';
import { findPostmaster, PORT, removeStaleLocks, servesCluster, SOCKET_NAME, type Postmaster } from './postmaster.js';
import type { PostgresPrograms } from './programs.js';

const POLL_MS = 20;
// Linux allows 107 bytes, macOS 103.
const MAX_SOCKET_PATH_BYTES = 103;
const SETTINGS = [
  'listen_addresses=',
  `port=${PORT}`,
  'unix_socket_permissions=0700',
  'fsync=on',
  // Failed statements can quote users' data, so only the server's own troubles are logged.
  'log_min_messages=log',
  'log_min_error_statement=panic',
  'log_checkpoints=off',
];

/** Returns the cluster's server once it accepts connections, and starts one if none is running. */
export async function ensureServer(
  clusterDir: string,
  programs: PostgresPrograms,
  account: Account,
): Promise<Postmaster> {
  let launched: { child: ChildProcess; socketDir: string } | undefined;
  for (;;) {
    const running = findPostmaster(clusterDir);
    if (running?.ready && existsSync(join(running.socketDir, SOCKET_NAME))) {
      if (launched && launched.child.pid !== running.pid) await removeSocketDir(launched.socketDir, clusterDir);
      return running;
    }
    if (running?.ready) {
      // Its socket was deleted, so nobody can reach it.
      await stopServer(running, clusterDir);
    } else if (!running && !launched) {
      await refuseForeignServer(clusterDir);
      const socketDir = await makeSocketDir(clusterDir, account);
      launched = { child: await launch(clusterDir, socketDir, programs, account), socketDir };
    } else if (!running && launched && (launched.child.exitCode ?? launched.child.signalCode) !== null) {
      await removeSocketDir(launched.socketDir, clusterDir);
      const lastLines = (await readFile(logOf(clusterDir), 'utf8')).trim().split('\n').slice(-5).join('\n');
      throw new StartupError(`PostgreSQL did not start. The end of ${logOf(clusterDir)}:\n${lastLines}`);
    }
    await sleep(POLL_MS);
  }
}

/** SIGINT is PostgreSQL's fast shutdown: it ends the sessions, writes a checkpoint and exits. */
export async function stopServer({ pid, socketDir }: Postmaster, clusterDir: string): Promise<void> {
  if (servesCluster(pid, clusterDir)) process.kill(pid, 'SIGINT');
  while (servesCluster(pid, clusterDir)) await sleep(POLL_MS);
  await removeSocketDir(socketDir, clusterDir);
}

async function launch(
  clusterDir: string,
  socketDir: string,
  programs: PostgresPrograms,
  account: Account,
): Promise<ChildProcess> {
  const settings = [...SETTINGS, `unix_socket_directories=${socketDir}`].flatMap((setting) => ['-c', setting]);
  const log = await open(logOf(clusterDir), 'a', 0o600);
  try {
    removeStaleLocks(clusterDir);
    // A session of its own keeps Ctrl-C from the server, so that Sheaf can finish its requests first.
    const child = spawn(join(programs.binDir, 'postgres'), ['-D', clusterDir, ...settings], {
      ...asAccount(account),
      detached: true,
      stdio: ['ignore', log.fd, log.fd],
    });
    child.unref();
    await once(child, 'spawn');
    return child;
  } finally {
    await log.close();
  }
}

/** A server in another container is not among the processes seen here, but its socket in the shared folder answers. */
async function refuseForeignServer(clusterDir: string): Promise<void> {
  if (!canHoldSocket(clusterDir)) return;
  const socket = connect(join(clusterDir, SOCKET_NAME));
  const answers = await once(socket, 'connect').catch(() => null);
  socket.destroy();
  if (!answers || findPostmaster(clusterDir)) return;
  throw new StartupError(
    `Another PostgreSQL is running on ${clusterDir}. Stop it, or give every Sheaf the same DATABASE_URL.`,
  );
}

/** Either folder has mode 0700. TMPDIR is not used, as it may itself be long or closed to the account. */
async function makeSocketDir(clusterDir: string, account: Account): Promise<string> {
  if (canHoldSocket(clusterDir)) return clusterDir;
  const socketDir = await mkdtemp('/tmp/sheaf-socket-');
  await handOver(account, socketDir);
  return socketDir;
}

/** PostgreSQL and its clients read a comma as the end of a folder's name. */
function canHoldSocket(folder: string): boolean {
  return Buffer.byteLength(join(folder, SOCKET_NAME)) <= MAX_SOCKET_PATH_BYTES && !folder.includes(',');
}

async function removeSocketDir(socketDir: string, clusterDir: string): Promise<void> {
  if (socketDir !== clusterDir) await rmdir(socketDir).catch(() => null);
}

function logOf(clusterDir: string): string {
  return `${clusterDir}.log`;
}
