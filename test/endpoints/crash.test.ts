import { expect, test } from 'vitest';
import { ownDatabaseEnv, SheafProcess } from '../process/sheaf-process.js';
import { until } from '../support/client.js';
import { gate, newPartner } from '../support/partner.js';
import { endpointAt, idsOf } from './support.js';

test('kill -9 loses no event, whether in flight or waiting', async () => {
  const [env, partner, slow] = [await ownDatabaseEnv(), await newPartner(), gate()];
  const route = partner.route(slow.handler);
  const first = await SheafProcess.start(env);
  const { bundle, path } = await endpointAt(first.admin, route.url);
  await Promise.all(Array.from({ length: 15 }, (_, n) => bundle.send({ n })));
  await until(() => slow.waiting);
  await first.stop('SIGKILL');
  slow.open();
  const { admin } = await SheafProcess.start(env);
  await until(async () => (await admin.get(`${path}/events?status=delivered`)).items.length === 15, 40_000);
  expect(new Set(route.calls.map(({ json }) => json.n)).size).toBe(15);
  expect(new Set(idsOf(route)).size).toBe(15);
}, 90_000);
