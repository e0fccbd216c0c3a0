import { execFileSync } from 'node:child_process';
import { chmod, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StartupError } from '../../src/platform/config/startup-error.js';
import { findRunningCluster } from '../../src/platform/postgres/private-cluster.js';
import { isRoot, query, start, tempDir } from './support.js';

const socketDirOf = (url) => decodeURIComponent(new URL(url).hostname);
const psql = ({ programs, url }, sql) =>
  execFileSync(join(programs.binDir, 'psql'), ['-XAtc', sql, url], { encoding: 'utf8' }).trim();

test('a cluster is private and durable, and keeps its data from one start to the next', async () => {
  const dataDir = await tempDir();
  await writeFile(join(dataDir, 'key'), 'secret', { mode: 0o600 });
  await mkdir(join(dataDir, 'postgres-draft-cut/base'), { recursive: true });
  expect(await findRunningCluster(dataDir)).toBeNull();

  const cluster = await start(dataDir);
  const settings = `SELECT current_setting('fsync') fsync, current_setting('listen_addresses') tcp,
    current_setting('server_encoding') encoding, lower('ÉЖ') lower`;
  expect(await query(cluster.url, settings)).toEqual([{ fsync: 'on', tcp: '', encoding: 'UTF8', lower: 'éж' }]);
  expect((await stat(socketDirOf(cluster.url))).mode & 0o777).toBe(0o700);
  expect((await stat(dataDir)).mode & 0o067).toBe(0);
  expect(await stat(join(dataDir, 'key'))).toMatchObject({ uid: process.getuid(), mode: 0o100600 });
  expect((await readdir(dataDir)).sort()).toEqual(['key', 'postgres', 'postgres.log']);
  expect(await findRunningCluster(dataDir)).toEqual({ url: cluster.url, programs: cluster.programs });

  await expect(query(cluster.url, "SELECT 'hunter2'::int")).rejects.toThrow('hunter2');
  expect(await readFile(join(dataDir, 'postgres.log'), 'utf8')).not.toContain('hunter2');

  await query(cluster.url, 'CREATE TABLE kept AS SELECT 7 n');
  await query(cluster.url, 'CREATE DATABASE clone TEMPLATE sheaf');
  await cluster.stop();
  expect(await findRunningCluster(dataDir)).toBeNull();
  const again = await start(dataDir);
  expect(psql({ ...again, url: Object.assign(new URL(again.url), { pathname: '/clone' }).href }, 'TABLE kept')).toBe(
    '7',
  );
});

test.each(['my dätä 100%', `a, 'b' ${'long '.repeat(30)}`])('pg and psql reach a cluster in "%s"', async (name) => {
  const parent = await tempDir();
  await chmod(parent, 0o755);
  const cluster = await start(join(parent, name));
  expect(await query(cluster.url, 'SELECT 1 n')).toEqual([{ n: 1 }]);
  expect(psql(cluster, 'SELECT 1')).toBe('1');
  expect((await stat(socketDirOf(cluster.url))).mode & 0o777).toBe(0o700);
});

test('of two first starts at once, one is refused and the other works', async () => {
  const dataDir = await tempDir();
  const results = await Promise.allSettled([start(dataDir), start(dataDir)]);
  const { reason } = results.find(({ status }) => status === 'rejected');
  expect(reason).toBeInstanceOf(StartupError);
  expect(reason.message).toContain('DATABASE_URL');
  const { url } = results.find(({ status }) => status === 'fulfilled').value;

  const holders = "FROM pg_locks WHERE locktype = 'advisory' AND granted";
  const [{ pid }] = await query(url, `SELECT pid, pg_terminate_backend(pid) ${holders}`);
  await expect.poll(() => query(url, `SELECT ${holders} AND pid <> ${pid}`), { timeout: 30_000 }).toHaveLength(1);
});

test('a cluster of a major version that is not installed is left untouched', async () => {
  const dataDir = await tempDir();
  await mkdir(join(dataDir, 'postgres'));
  await writeFile(join(dataDir, 'postgres/PG_VERSION'), '99\n');
  await expect(start(dataDir)).rejects.toThrow(/made by PostgreSQL 99.*install postgresql.99/);
  expect(await readdir(dataDir, { recursive: true })).toEqual(['postgres', 'postgres/PG_VERSION']);
});

test('a data folder that is a file is refused', async () => {
  const file = join(await tempDir(), 'file');
  await writeFile(file, '');
  await expect(start(file)).rejects.toThrow('Set DATA_DIR');
});

test.runIf(isRoot)('as root, a closed parent folder is reported and stays closed', async () => {
  const parent = await tempDir();
  await expect(start(join(parent, 'data'))).rejects.toThrow(/cannot reach .*Set DATA_DIR/);
  expect((await stat(parent)).mode & 0o777).toBe(0o700);
});
