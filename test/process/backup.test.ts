import { existsSync } from 'node:fs';
import { copyFile, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connectionEnv } from '../../src/platform/postgres/client-programs.js';
import { findRunningCluster } from '../../src/platform/postgres/private-cluster.js';
import { impatient } from '../runner/support.js';
import { apiTrigger, httpStep, until } from '../support/client.js';
import { queryOnce } from '../support/database.js';
import { gate, hang, newPartner, reply } from '../support/partner.js';
import { command, privateEnv } from './backup-support.js';
import { ownDatabaseEnv, SheafProcess, temporaryFolder } from './sheaf-process.js';

const keyFile = (env) => join(env.DATA_DIR, 'encryption-key');

test('work goes on after a move to an external database and back to a private one', async () => {
  const partner = await newPartner();
  const [source, sink] = [partner.route(reply(200, { data: [{ id: 1 }] })), partner.route()];
  const unanswered = gate();
  const [slow, stuck] = [partner.route(hang), partner.route(unanswered.handler)];
  const [first, external, last] = [await privateEnv(), await ownDatabaseEnv('template0'), await privateEnv()];
  const folder = await temporaryFolder();
  const [one, two] = [join(folder, 'one.dump'), join(folder, 'two.dump')];

  const old = await SheafProcess.start(first);
  await old.admin.post('/users', { email: 'ada@example.com' });
  const auth = { type: 'bearer', token: 'the-secret-token' };
  const connection = await old.admin.post('/connections', { name: 'Shop', baseUrl: partner.origin, auth });
  const polling = await old.admin.bundle({ trigger: apiTrigger(source.url, { firstPoll: 'run' }), steps: [] });
  await until(async () => (await polling.executions('status=succeeded')).length === 1);
  const step = httpStep('a', sink.url, { connectionId: connection.id });
  const stopped = await old.admin.bundle({ steps: [step] }, { start: false });
  const held = await stopped.send();
  const retrying = await (await old.admin.bundle({ steps: [impatient('a', slow.url)] })).run();
  expect(retrying.status).toBe('retrying');
  const inFlight = await (await old.admin.bundle({ steps: [httpStep('a', stuck.url)] })).send();
  await until(() => stuck.calls.length === 1);

  expect(await command(first, 'backup', one)).toEqual([0, expect.stringContaining(`is in the file ${keyFile(first)}`)]);
  expect((await stat(one)).mode & 0o777).toBe(0o600);
  slow.handler = reply(200);
  unanswered.open();
  expect(await old.stop()).toBe(0);

  expect(await command(external, 'restore', one)).toEqual([0, expect.stringContaining(`to ${keyFile(external)}`)]);
  expect(await command(external, 'serve')).toEqual([1, expect.stringContaining(`to ${keyFile(external)}`)]);
  expect(existsSync(keyFile(external))).toBe(false);
  expect(await command(external, 'backup', two)).toEqual([0, expect.stringContaining('It is NOT in')]);
  expect(await readdir(folder)).toEqual(['one.dump', 'two.dump']);
  await copyFile(keyFile(first), keyFile(last));
  expect(await command(last, 'restore', two)).toEqual([0, expect.stringContaining('matches the backup')]);

  const { admin } = await SheafProcess.start(last);
  expect((await admin.get('/users')).items).toContainEqual(expect.objectContaining({ email: 'ada@example.com' }));
  await admin.post(`${stopped.path}/start`);
  expect((await admin.settled(held)).status).toBe('succeeded');
  expect(sink.calls.map(({ headers }) => headers.authorization)).toEqual(['Bearer the-secret-token']);

  source.handler = reply(200, { data: [{ id: 1 }, { id: 2 }] });
  await admin.post(`${polling.path}/poll`);
  const polled = async (query = '') => (await admin.get(`/executions?bundleId=${polling.id}${query}`)).items;
  await until(async () => (await polled('&status=succeeded')).length >= 2);
  expect(await polled()).toHaveLength(2);

  expect((await admin.settled(inFlight)).status).toBe('succeeded');
  expect(stuck.calls).toHaveLength(2);

  // A process's clock cannot be moved, so the resend is brought forward instead.
  expect(await admin.get(`/executions/${retrying.id}`)).toEqual(retrying);
  const { url } = await findRunningCluster(last.DATA_DIR);
  await queryOnce(url, 'UPDATE executions SET due_at = now() WHERE id = $1', [retrying.id]);
  expect((await admin.settled(retrying.id, 2)).status).toBe('succeeded');
}, 180_000);

test("a URL's password and TLS options reach PostgreSQL's programs as variables", () => {
  expect(connectionEnv('postgres://ada:p%40ss%2F@db.example:6543/shop?sslmode=no-verify')).toMatchObject({
    PGHOST: 'db.example',
    PGPORT: '6543',
    PGUSER: 'ada',
    PGPASSWORD: 'p@ss/',
    PGDATABASE: 'shop',
    PGSSLMODE: 'require',
  });
});
