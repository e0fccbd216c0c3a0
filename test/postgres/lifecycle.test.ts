import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chown, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findPostmaster } from '../../src/platform/postgres/postmaster.js';
import { findRunningCluster } from '../../src/platform/postgres/private-cluster.js';
import { isRoot, query, tempDir } from './support.js';

const NOBODY = 65534;

describe.each(isRoot ? [0, NOBODY] : [process.getuid()])('as uid %i', (uid) => {
  async function ownDataDir() {
    const dataDir = await tempDir();
    await chown(dataDir, uid, -1);
    return dataDir;
  }

  async function startOwner(dataDir) {
    const args = [
      'test/postgres/owner-process.mjs',
      resolve('dist/platform/postgres/private-cluster.js'),
      dataDir,
      `${uid}`,
    ];
    const child = spawn(process.execPath, args, { detached: true });
    onTestFinished(() => child.kill('SIGKILL'));
    const exit = once(child, 'exit');
    const failure = text(child.stderr).then((message) => Promise.reject(new Error(message)));
    const [url] = await Promise.race([once(child.stdout, 'data'), failure]);
    const signalGroup = (signal) => process.kill(-child.pid, signal) && exit;
    return { url: String(url), signalGroup };
  }

  test("a live owner is respected, a killed one's server is taken over, and Ctrl-C lets work finish", async () => {
    const dataDir = await ownDataDir();
    const first = await startOwner(dataDir);
    await expect(startOwner(dataDir)).rejects.toThrow(/Another Sheaf.*DATABASE_URL/);
    const startTime = 'SELECT pg_postmaster_start_time()';
    const startedAt = await query(first.url, startTime);

    await first.signalGroup('SIGKILL');
    const second = await startOwner(dataDir);
    expect(await query(second.url, startTime)).toEqual(startedAt);

    expect(await second.signalGroup('SIGINT')).toEqual([0, null]);
    expect(await findRunningCluster(dataDir)).toBeNull();
    expect(await query((await startOwner(dataDir)).url, 'TABLE last_request')).toEqual([{ n: 1 }]);
  });

  test('after a power cut it recovers, though another process has the recorded id', async () => {
    const dataDir = await ownDataDir();
    const clusterDir = join(dataDir, 'postgres');
    const first = await startOwner(dataDir);
    await query(first.url, 'CREATE TABLE kept AS SELECT 7 n');
    const pidFile = await readFile(join(clusterDir, 'postmaster.pid'), 'utf8');
    await first.signalGroup('SIGKILL');
    // Immediate shutdown: no checkpoint is written.
    process.kill(findPostmaster(clusterDir).pid, 'SIGQUIT');
    await expect.poll(() => findPostmaster(clusterDir), { timeout: 30_000 }).toBeNull();

    const bystander = spawn('sleep', ['600'], { uid: (await stat(clusterDir)).uid });
    onTestFinished(() => bystander.kill());
    for (const name of ['postmaster.pid', '.s.PGSQL.5432.lock']) {
      await writeFile(join(clusterDir, name), pidFile.replace(/^\d+/, bystander.pid));
    }
    expect(await findRunningCluster(dataDir)).toBeNull();
    expect(await query((await startOwner(dataDir)).url, 'TABLE kept')).toEqual([{ n: 7 }]);
    expect(bystander.signalCode).toBeNull();
  });

  test('a left-over server whose socket was deleted is restarted', async () => {
    const dataDir = await ownDataDir();
    await (await startOwner(dataDir)).signalGroup('SIGKILL');
    await rm(join(dataDir, 'postgres/.s.PGSQL.5432'));
    expect(await query((await startOwner(dataDir)).url, 'SELECT 1 n')).toEqual([{ n: 1 }]);
  });
});
