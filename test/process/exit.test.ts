import { expect, test } from 'vitest';
import { httpStep, until } from '../support/client.js';
import { queryOnce } from '../support/database.js';
import { gate, newPartner } from '../support/partner.js';
import { ownDatabaseEnv, SheafProcess } from './sheaf-process.js';

/** A Sheaf whose execution waits for the answer to the second of three steps. */
async function inMidExecution() {
  const env = await ownDatabaseEnv();
  const sheaf = await SheafProcess.start(env);
  const [partner, held] = [await newPartner(), gate()];
  const routes = [partner.route(), partner.route(held.handler), partner.route()];
  const more = { timeoutMs: 60_000, json: { at: '{{ $now() }}' } };
  const bundle = await sheaf.admin.bundle({ steps: routes.map(({ url }, at) => httpStep(`step${at}`, url, more)) });
  const id = await bundle.send();
  await until(() => held.waiting === 1);
  return { env, sheaf, held, routes, bundle, id, callCounts: () => routes.map(({ calls }) => calls.length) };
}

test.for(['SIGTERM', 'SIGINT'])('%s lets the request in flight finish, records it and exits 0', async (signal) => {
  const { env, sheaf, held, id, callCounts } = await inMidExecution();
  sheaf.signal(signal);
  await sheaf.says(/Finishing the requests in flight/);
  // Under npm, a Ctrl-C arrives twice.
  sheaf.signal(signal);
  held.open();
  expect(await sheaf.exited).toBe(0);
  expect(callCounts()).toEqual([1, 1, 0]);
  const recorded = await queryOnce(env.DATABASE_URL, 'SELECT step_key FROM attempts ORDER BY number');
  expect(recorded).toEqual([{ step_key: 'step0' }, { step_key: 'step1' }]);

  const next = await SheafProcess.start(env);
  expect(await next.admin.settled(id)).toMatchObject({ status: 'succeeded' });
  expect(callCounts()).toEqual([1, 1, 1]);
});

test('after kill -9 only the step in flight runs again, with the same key and no point', async () => {
  const { env, sheaf, held, routes, bundle, id, callCounts } = await inMidExecution();
  expect(await sheaf.stop('SIGKILL')).toBe('SIGKILL');
  held.open();

  const next = await SheafProcess.start(env);
  const { status, attempts } = await next.admin.settled(id);
  expect(status).toBe('succeeded');
  expect(attempts.map(({ error }) => error)).toEqual([null, null, null]);
  expect(callCounts()).toEqual([1, 2, 1]);
  const [before, after] = routes[1].calls;
  expect(before.headers['idempotency-key']).toMatch(/^\w{32}$/);
  expect(after.headers['idempotency-key']).toBe(before.headers['idempotency-key']);
  expect(after.text).toBe(before.text);
  // The success would have taken a point away again, so the history is what tells.
  const { items } = await next.admin.get(`${bundle.path}/history`);
  expect(items.map(({ type }) => type)).toEqual(['started', 'created']);
});
