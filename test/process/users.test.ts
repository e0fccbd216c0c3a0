import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { ownDatabaseEnv, SheafProcess, temporaryFolder } from './sheaf-process.js';

async function command(env, ...args) {
  const child = new SheafProcess(env, args);
  return { code: await child.exited, stdout: child.stdout, stderr: child.stderr };
}

const withKey = (sheaf, key) => new Client(() => sheaf.origin, key.trim());
const tokenOf = (output) => /set-password#(\S+)/.exec(output)[1];
const auth = (sheaf, path, body) =>
  fetch(`${sheaf.origin}/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-requested-with': 'test' },
    body: JSON.stringify(body),
  });

test('a user is created, and their password reset, beside a running Sheaf', async () => {
  const own = await ownDatabaseEnv();
  const sheaf = await SheafProcess.start(own);
  // With the port taken, a command that listened would fail.
  const env = { ...own, PORT: new URL(sheaf.origin).port };
  const [email, password] = ['ada@example.com', 'the first password'];

  const created = await command(env, 'create-user', '--email', ' Ada@Example.com', '--timezone', 'europe/berlin');
  expect(created.code, created.stderr).toBe(0);
  const ada = withKey(sheaf, /^API key: (\S+)\nPassword link: \S+\n$/.exec(created.stdout)[1]);
  expect(await ada.get('/me')).toMatchObject({ email, timezone: 'Europe/Berlin', isAdmin: false });
  const signedIn = await auth(sheaf, 'set-password', { token: tokenOf(created.stdout), password });
  const session = { headers: { cookie: signedIn.headers.get('set-cookie').split(';')[0] } };
  expect((await fetch(`${sheaf.origin}/api/me`, session)).status).toBe(200);

  const reset = await command(env, 'reset-password', '--email', 'ADA@example.com');
  expect(reset.stdout).toBe(`${sheaf.origin}/set-password#${tokenOf(reset.stdout)}\n`);
  expect((await fetch(`${sheaf.origin}/api/me`, session)).status).toBe(401);
  expect((await auth(sheaf, 'sign-in', { email, password })).status).toBe(401);
  const renewal = { token: tokenOf(reset.stdout), password: 'the second password' };
  expect((await auth(sheaf, 'set-password', renewal)).ok).toBe(true);
  expect((await auth(sheaf, 'set-password', renewal)).status).toBe(400);

  expect(await command(env, 'create-user', '--email', email)).toEqual({
    code: 1,
    stdout: '',
    stderr: '--email: another user has this address.\n',
  });
  expect(await command(env, 'reset-key', '--email', 'bob@example.com')).toEqual({
    code: 1,
    stdout: '',
    stderr: 'No user has the address bob@example.com.\n',
  });
}, 120_000);

test('the commands use the private database, whether Sheaf is stopped or running', async () => {
  const env = { DATA_DIR: await temporaryFolder() };
  const keyFile = join(env.DATA_DIR, 'admin-api-key');
  const created = await command(env, 'create-user', '--email', 'ada@example.com', '--admin');
  expect(created.code, created.stderr).toBe(0);
  expect(existsSync(join(env.DATA_DIR, 'postgres/postmaster.pid'))).toBe(false);
  const firstKey = await readFile(keyFile, 'utf8');

  const sheaf = await SheafProcess.start(env);
  const adas = await command(env, 'reset-key', '--email', 'ada@example.com');
  expect(await withKey(sheaf, adas.stdout).get('/me')).toMatchObject({ email: 'ada@example.com', isAdmin: true });
  expect(await readFile(keyFile, 'utf8')).toBe(firstKey);

  const admins = await command(env, 'reset-key', '--email', 'admin@localhost');
  expect((await withKey(sheaf, firstKey).raw('GET', '/me')).status).toBe(401);
  expect(await withKey(sheaf, admins.stdout).get('/me')).toMatchObject({ email: 'admin@localhost' });
  expect(await readFile(keyFile, 'utf8')).toBe(admins.stdout);
  expect((await stat(keyFile)).mode & 0o777).toBe(0o600);
}, 120_000);

test.each([
  [['create-user'], 2, '--email is required'],
  [['create-user', '--email', 'ada', '--timezone', 'Mars'], 2, /--email: must be.*\n--timezone: must be/],
  [['reset-key', '--email', 'ada@example.com'], 1, /^There is no database in /],
])('%j names its mistake and makes no database', async (args, code, message) => {
  const env = { DATA_DIR: await temporaryFolder() };
  expect(await command(env, ...args)).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
  expect(await readdir(env.DATA_DIR)).toEqual([]);
});
