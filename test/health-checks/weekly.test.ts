import { expect, test } from 'vitest';
import { apiTrigger, DAY, httpStep, MINUTE, ownWorld, reply } from '../support/world.js';
import { failing } from './support.js';

const DUE = '2031-03-11T12:00:00.000Z';

/** Starts at 13:05 on 3 March, and has one error two days later, which is inside the first check's window. */
async function withOneError(world, definitions) {
  const scenes = await Promise.all(definitions.map((definition) => failing(world, { errors: 0, ...definition })));
  await world.advance(2 * DAY);
  for (const { fail } of scenes) await fail(1);
  return scenes;
}

test('one error and no success stop a bundle at the first noon 7 days after its start', async () => {
  const world = await ownWorld();
  const quiet = await failing(world, { errors: 0 });
  const [{ reason, notices, checks }] = await withOneError(world, [{}]);
  const counts = { errors: 1, successes: 0 };
  expect((await checks()).weekly).toEqual({ nextAt: DUE, wouldStop: true, counts });
  await world.setTime('2031-03-11T11:59:59Z');
  expect(await reason()).toBeNull();
  await world.setTime(DUE);
  expect(await notices()).toMatchObject([{ reason: 'weekly_check', counts }]);

  await quiet.fail(1);
  for (let day = 1; day <= 7; day++) {
    expect(await quiet.reason()).toBeNull();
    await world.advance(DAY);
  }
  expect(await quiet.reason()).toBe('weekly_check');
});

test('a good request of a step or a filtered execution spares it, and a start begins the week anew', async () => {
  const world = await ownWorld();
  const steps = [200, 500].map((status) => httpStep(`gets${status}`, world.partner.route(reply(status)).url));
  const trigger = { type: 'webhook', filter: 'trigger.body.wanted' };
  const [halfway, filtered, restarted] = await withOneError(world, [{ steps }, { trigger }, {}]);
  await filtered.bundle.run({ wanted: false });
  await restarted.bundle.stop();
  await restarted.bundle.start();
  await world.setTime(DUE);
  for (const { reason } of [halfway, filtered, restarted]) expect(await reason()).toBeNull();
  expect((await restarted.checks()).weekly).toMatchObject({ nextAt: '2031-03-13T12:00:00.000Z', wouldStop: false });
});

test('an empty poll is a success, but only within the last 7 days', async () => {
  const world = await ownWorld();
  const [early, late] = [world.partner.route(reply(204)), world.partner.route(reply(204))];
  const polling = ({ url }) => failing(world, { errors: 0, trigger: apiTrigger(url, { id: 'item.id' }) });
  const [stale, spared] = [await polling(early), await polling(late)];
  early.handler = reply(500);
  await world.advance(2 * DAY);
  late.handler = reply(500);
  await world.advance(10 * MINUTE);
  await world.setTime(DUE);
  expect([await stale.reason(), await spared.reason()]).toEqual(['weekly_check', null]);
});

test('pruning the journal changes no verdict', async () => {
  const world = await ownWorld({ env: { JOURNAL_DAYS: '1' } });
  const [bad, spared] = await withOneError(world, [{}, {}]);
  spared.route.handler = reply(200);
  await spared.bundle.run();
  await world.advance(4 * DAY);
  expect([await bad.bundle.executions(), await spared.bundle.executions()]).toEqual([[], []]);
  spared.route.handler = reply(500);
  await spared.fail(1);
  await world.setTime(DUE);
  expect([await bad.reason(), await spared.reason()]).toEqual(['weekly_check', null]);
});

test('a weekly noon missed in downtime is made up, and the seven-day rhythm is kept', async () => {
  const world = await ownWorld();
  const quiet = await failing(world, { errors: 0 });
  const [bad] = await withOneError(world, [{}]);
  await world.stop();
  await world.setTime('2031-03-14T08:00:00Z');
  await world.serve();
  await world.idle();
  expect(await bad.notices()).toMatchObject([{ reason: 'weekly_check' }]);
  expect((await quiet.checks()).weekly.nextAt).toBe('2031-03-18T12:00:00.000Z');
});
