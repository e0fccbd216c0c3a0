import { expect, test } from 'vitest';
import { apiTrigger, DAY, gate, MINUTE, ownWorld, reply, until } from '../support/world.js';
import { failing } from './support.js';

const NOON = '2031-03-04T12:00:00.000Z';

test('51 failed executions stop a bundle at noon, with the counts on record, and 50 do not', async () => {
  const world = await ownWorld();
  const [over, exact] = [await failing(world), await failing(world, { errors: 50 })];
  const counts = { failedExecutions: 51, soundExecutions: 0 };
  expect(await over.checks()).toEqual({
    daily: { nextAt: NOON, wouldStop: true, counts },
    weekly: { nextAt: '2031-03-11T12:00:00.000Z', wouldStop: false, counts: { errors: 0, successes: 0 } },
  });
  expect((await exact.checks()).daily.wouldStop).toBe(false);

  await world.setTime(NOON);
  expect([await over.reason(), await exact.reason()]).toEqual(['daily_check', null]);
  expect(await over.notices()).toMatchObject([{ bundleId: over.bundle.id, reason: 'daily_check', counts }]);
  expect((await over.bundle.history())[0]).toMatchObject({ type: 'stopped', reason: 'daily_check', counts });
  expect(await over.checks()).toBeNull();

  await exact.fail(1);
  await world.advance(DAY);
  expect(await exact.reason()).toBeNull();
});

test('one execution that succeeded, was filtered or was cured spares the bundle', async () => {
  const world = await ownWorld();
  const [good, cured] = [await failing(world), await failing(world, { errors: 52 })];
  const filtered = await failing(world, { trigger: { type: 'webhook', filter: 'trigger.body.wanted' } });
  good.route.handler = cured.route.handler = reply(200);
  await good.bundle.run();
  await cured.user.post(`/executions/${cured.ids[0]}/resend`);
  expect((await filtered.bundle.run({ wanted: false })).status).toBe('filtered');
  await world.idle();
  await world.setTime(NOON);
  for (const { reason } of [good, cured, filtered]) expect(await reason()).toBeNull();
});

test('a good first step does not spare it, and an execution that fails twice counts once', async () => {
  const world = await ownWorld();
  const steps = [reply(200), reply(404)].map((handler, at) => ({
    key: `step${at}`,
    type: 'http',
    request: { url: world.partner.route(handler).url },
  }));
  const [halfway, twice] = [await failing(world, { steps }), await failing(world, { errors: 50 })];
  await twice.user.post(`/executions/${twice.ids[0]}/resend`);
  await twice.user.settled(twice.ids[0], 2);
  await world.setTime(NOON);
  expect([await halfway.reason(), await twice.reason()]).toEqual(['daily_check', null]);
});

test('a failed poll is an execution, and an empty poll is none', async () => {
  const world = await ownWorld();
  const source = world.partner.route(reply(200, { data: Array.from({ length: 50 }, (_, id) => ({ id })) }));
  const trigger = apiTrigger(source.url, { id: 'item.id', firstPoll: 'run' });
  const { checks, reason } = await failing(world, { errors: 0, trigger });
  source.handler = reply(200, { data: [] });
  await world.advance(6 * MINUTE);
  expect((await checks()).daily.counts).toEqual({ failedExecutions: 50, soundExecutions: 0 });
  source.handler = reply(500);
  await world.advance(6 * MINUTE);
  await world.setTime(NOON);
  expect(await reason()).toBe('daily_check');
});

test('nothing before the last start counts, and a stopped bundle is not checked', async () => {
  const world = await ownWorld();
  const [restarted, stopped] = [await failing(world), await failing(world)];
  await Promise.all([restarted.bundle.stop(), stopped.bundle.stop()]);
  await restarted.bundle.start();
  await world.setTime(NOON);
  expect([await restarted.reason(), await stopped.reason()]).toEqual([null, 'manual']);
  expect(await stopped.notices()).toEqual([]);
});

test('work that waits in line neither adds to the count nor spares the bundle', async () => {
  const world = await ownWorld();
  const { bundle, route, checks } = await failing(world, { policy: { concurrency: 1 } });
  const held = gate();
  route.handler = held.handler;
  await Promise.all([bundle.send(), bundle.send(), bundle.send()]);
  await until(() => held.waiting);
  expect((await checks()).daily).toMatchObject({ wouldStop: true, counts: { failedExecutions: 51 } });
  held.open();
});

test("a fault in one user's check does not skip the others", async () => {
  const world = await ownWorld();
  const [broken, other] = [await failing(world), await failing(world)];
  await world.sql(`ALTER TABLE bundles ADD CHECK (id <> '${broken.bundle.id}' OR status = 'running')`);
  await world.setTime(NOON);
  expect([await broken.reason(), await other.reason()]).toEqual([null, 'daily_check']);
  expect(await broken.notices()).toEqual([]);
  expect(world.takeLoggedErrors()).toEqual([expect.stringContaining(broken.user.id)]);
});
