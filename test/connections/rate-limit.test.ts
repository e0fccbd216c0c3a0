import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { grant, type Pace } from '../../src/connections/pace/pace.rules.js';
import { httpStep, sharedWorld, until } from '../support/world.js';
import { viaSecond } from './support.js';

const world = sharedWorld();
beforeAll(() => world.serve().then(() => {}));

async function limited(rateLimit, concurrency = 64) {
  const [user, api] = [await world.user(), world.partner.route()];
  const { id } = await user.post('/connections', { name: 'CRM', baseUrl: api.url, rateLimit });
  const steps = [httpStep('a', '/', { connectionId: id, json: '{{ trigger.body }}', timeoutMs: 1500 })];
  return { user, api, path: `/connections/${id}`, bundle: await user.bundle({ steps, policy: { concurrency } }) };
}

test('no window ever holds more than the limit', () => {
  const asks = fc.array(fc.tuple(fc.nat(700), fc.constantFrom('a', 'b'), fc.nat(6)), { maxLength: 60 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 8 }), asks, (requests, steps) => {
      let [pace, now]: [Pace, number] = [{ sent: [], lines: [] }, 0];
      const times: number[] = [];
      for (const [pause, process, waiters] of steps) {
        now += pause;
        const result = grant(pace, { requests, perSeconds: 2 }, process, Array(waiters).fill(now), now);
        pace = result.pace;
        times.push(...Array(result.granted).fill(now));
        expect(times.filter((time) => time > now - 2000).length).toBeLessThanOrEqual(requests);
      }
    }),
  );
});

test("room goes to another process's earlier waiter, unless that process has died", () => {
  const pace = { sent: [], lines: [{ process: 'b', askedAt: 100, arrivals: [10, 40] }] };
  const granted = (now) => grant(pace, { requests: 3, perSeconds: 1 }, 'a', [20, 50, 60], now).granted;
  expect([granted(200), granted(5000)]).toEqual([1, 3]);
});

test('executions wait in order of arrival, outside their timeout', async () => {
  const { user, api, bundle } = await limited({ requests: 1, perSeconds: 0.4 });
  const ids: string[] = [];
  for (let n = 0; n < 7; n++) {
    ids.push(await bundle.send({ n }));
    await until(async () => (await user.get(`/executions/${ids[n]}`)).status !== 'queued');
  }
  for (const id of ids) expect((await user.settled(id)).status).toBe('succeeded');
  expect(api.calls.map(({ json }) => json.n)).toEqual([0, 1, 2, 3, 4, 5, 6]);
});

test('the limit holds in another process, where a check gives up; a stop frees the waiters, and an edit lets them go', async () => {
  const { user, api, bundle, path } = await limited({ requests: 3, perSeconds: 3600 });
  await user.patch(path, { check: { url: '/me' } });
  await Promise.all(Array.from({ length: 20 }, () => bundle.send()));
  const count = async (status) => (await bundle.executions(`status=${status}`)).length;
  await until(async () => (await count('succeeded')) === 2 && (await count('running')) === 18);
  expect((await viaSecond(world, user, `${path}/check`)).error.message).toContain('rateLimit');
  await bundle.stop();
  await until(async () => (await count('held')) === 18);
  expect(api.calls).toHaveLength(3);

  await bundle.start();
  await until(async () => (await count('running')) === 18);
  await user.patch(path, { rateLimit: null, check: null });
  await until(async () => (await count('succeeded')) === 20);
  expect(api.calls).toHaveLength(21);
});
