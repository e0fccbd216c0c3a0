import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dump } from '../../src/platform/postgres/dump.js';
import { findPostgres } from '../../src/platform/postgres/programs.js';
import { Cipher } from '../../src/platform/secrets/cipher.js';
import { queryOnce } from '../support/database.js';
import { command, privateEnv } from './backup-support.js';
import { ownDatabaseEnv, SheafProcess, temporaryFolder } from './sheaf-process.js';

const ENCRYPTION_KEY = 'k'.repeat(32);
const refusal = (pattern) => [1, expect.stringMatching(pattern)];
const tables = (env) =>
  queryOnce(env.DATABASE_URL, "SELECT tablename FROM pg_tables WHERE schemaname IN ('public', 'graphile_worker')");
const upgrade = (env) =>
  queryOnce(env.DATABASE_URL, "INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'future')");

async function usedDatabaseEnv() {
  const env = { ...(await ownDatabaseEnv()), ENCRYPTION_KEY };
  await queryOnce(env.DATABASE_URL, 'INSERT INTO key_check VALUES (true, $1)', [new Cipher(ENCRYPTION_KEY).seal('')]);
  return env;
}

async function dumpOf(env) {
  const file = join(await temporaryFolder(), 'sheaf.dump');
  await dump(env.DATABASE_URL, (await findPostgres()).major, file);
  return file;
}

test('a backup needs a database, and overwrites no file', async () => {
  const env = await privateEnv();
  expect(await command(env, 'backup', 'a.dump')).toEqual(refusal(/no Sheaf database in/));
  const empty = { ...(await ownDatabaseEnv('template0')), DATA_DIR: env.DATA_DIR };
  expect(await command(empty, 'backup', 'a.dump')).toEqual(refusal(/no Sheaf database at/));
  expect([await readdir(env.DATA_DIR), await tables(empty)]).toEqual([[], []]);

  const used = await usedDatabaseEnv();
  const file = join(env.DATA_DIR, 'a.dump');
  await writeFile(file, 'precious');
  expect(await command(used, 'backup', file)).toEqual(refusal(/exists already/));
  await expect(dump(used.DATABASE_URL, (await findPostgres()).major, file)).rejects.toThrow(/exists already/);
  await expect(dump(used.DATABASE_URL, 99, file)).rejects.toThrow(/PostgreSQL 99 or later.*install/);
  expect([await readdir(env.DATA_DIR), await readFile(file, 'utf8')]).toEqual([['a.dump'], 'precious']);
}, 60_000);

test('a restore refuses a foreign, cut or newer file before it makes a database', async () => {
  const [source, target] = [await usedDatabaseEnv(), await privateEnv()];
  const file = await dumpOf(source);
  await writeFile(file, (await readFile(file)).subarray(0, -10));
  expect(await command(target, 'restore', file)).toEqual(refusal(/cut short/));
  await writeFile(file, 'SELECT 1;');
  expect(await command(target, 'restore', file)).toEqual(refusal(/not a backup/));
  const foreign = await dumpOf(await ownDatabaseEnv('template0'));
  expect(await command(target, 'restore', foreign)).toEqual(refusal(/not a backup/));
  await upgrade(source);
  expect(await command(target, 'restore', await dumpOf(source))).toEqual(refusal(/newer Sheaf/));
  expect(await readdir(target.DATA_DIR)).toEqual([]);
}, 60_000);

test("a restore refuses a database that holds Sheaf's data or is in use", async () => {
  const env = await usedDatabaseEnv();
  const file = await dumpOf(env);
  expect(await command(env, 'restore', file)).toEqual(refusal(/holds Sheaf's data/));
  const { admin } = await SheafProcess.start(env);
  expect(await command(env, 'restore', file)).toEqual(refusal(/A Sheaf is using/));
  expect((await admin.get('/users')).items).toHaveLength(1);
}, 60_000);

test('a restore that fails halfway changes nothing, and one with the wrong key says so', async () => {
  const file = await dumpOf(await usedDatabaseEnv());
  const target = { ...(await ownDatabaseEnv('template0')), ENCRYPTION_KEY: 'x'.repeat(32) };
  await queryOnce(target.DATABASE_URL, 'CREATE TABLE users ()');
  expect(await command(target, 'restore', file)).toEqual(refusal(/rolled back.\n.*"users"/));
  expect(await tables(target)).toEqual([{ tablename: 'users' }]);
  await queryOnce(target.DATABASE_URL, 'DROP TABLE users');
  expect(await command(target, 'restore', file)).toEqual([0, expect.stringContaining('does NOT match')]);
}, 60_000);

test('a cluster of a PostgreSQL that is not installed stops the start, untouched', async () => {
  const env = await privateEnv();
  await mkdir(join(env.DATA_DIR, 'postgres'));
  await writeFile(join(env.DATA_DIR, 'postgres/PG_VERSION'), '99\n');
  expect(await command(env, 'serve')).toEqual(refusal(/PostgreSQL 99.*install.*sheaf backup.*sheaf restore/s));
  expect(await readdir(env.DATA_DIR, { recursive: true })).toEqual(['postgres', 'postgres/PG_VERSION']);
});

test('a database from a newer Sheaf stops the start, untouched', async () => {
  const env = await ownDatabaseEnv();
  await upgrade(env);
  expect(await command(env, 'serve')).toEqual(refusal(/newer Sheaf.*sheaf backup.*sheaf restore/));
  expect(await queryOnce(env.DATABASE_URL, 'SELECT 1 FROM key_check UNION SELECT 1 FROM users')).toEqual([]);
  expect(await readdir(env.DATA_DIR)).toEqual([]);
});
