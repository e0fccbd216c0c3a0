import { expect, onTestFinished, test } from 'vitest';
import { startPrivateCluster } from '../../src/platform/postgres/private-cluster.js';
import { httpStep, until } from '../support/client.js';
import { gate, newPartner } from '../support/partner.js';
import { ADMIN_KEY, SheafProcess, temporaryFolder } from './sheaf-process.js';

/** A Sheaf whose database went away while the first of two steps waited for its answer. */
async function inOutage() {
  const clusterFolder = await temporaryFolder();
  let cluster = await startPrivateCluster(clusterFolder);
  onTestFinished(() => cluster.stop());
  const env = {
    DATA_DIR: await temporaryFolder(),
    DATABASE_URL: cluster.url,
    ADMIN_API_KEY: ADMIN_KEY,
    ALLOWED_NETWORKS: '127.0.0.0/8',
  };
  const sheaf = await SheafProcess.start(env);
  const [partner, held] = [await newPartner(), gate()];
  const routes = [partner.route(held.handler), partner.route()];
  const steps = routes.map(({ url }, at) => httpStep(`step${at}`, url, { timeoutMs: 60_000 }));
  const bundle = await sheaf.admin.bundle({ steps });
  const { webhookUrl } = await sheaf.admin.get(bundle.path);
  const id = await bundle.send();
  await until(() => held.waiting === 1);
  await cluster.stop();
  held.open();
  const restart = async () => void (cluster = await startPrivateCluster(clusterFolder));
  return { env, sheaf, routes, bundle, webhookUrl, id, restart };
}

test('an outage gives 503s, and the answer that came during it is recorded afterwards', async () => {
  const { sheaf, routes, bundle, webhookUrl, id, restart } = await inOutage();
  const health = async () => (await fetch(`${sheaf.origin}/healthz`)).status;
  expect(await health()).toBe(503);
  expect((await fetch(webhookUrl, { method: 'POST', body: '{}' })).status).toBe(503);
  expect(routes[1].calls).toHaveLength(0);

  await restart();
  await until(async () => (await health()) === 200);
  expect(await sheaf.admin.settled(id)).toMatchObject({ status: 'succeeded' });
  expect(routes.map(({ calls }) => calls.length)).toEqual([1, 1]);
  const { items } = await sheaf.admin.get(`${bundle.path}/history`);
  expect(items.map(({ type }) => type)).not.toContain('points');
  expect(await sheaf.stop()).toBe(0);
});

test('SIGTERM in an outage exits 0, and the next process repeats the step with its key', async () => {
  const { env, sheaf, routes, id, restart } = await inOutage();
  expect(await sheaf.stop()).toBe(0);

  await restart();
  const next = await SheafProcess.start(env);
  expect(await next.admin.settled(id)).toMatchObject({ status: 'succeeded' });
  const [before, after] = routes[0].calls;
  expect(after.headers['idempotency-key']).toBe(before.headers['idempotency-key']);
  expect(routes[1].calls).toHaveLength(1);
});
