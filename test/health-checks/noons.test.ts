import { expect, test } from 'vitest';
import { ownWorld } from '../support/world.js';
import { failing } from './support.js';

test.each([
  ['a quarter-hour zone', 'Asia/Kathmandu', '2031-03-03T13:05:00Z', '2031-03-04T06:15:00Z'],
  ['a half-hour zone', 'America/St_Johns', '2031-03-03T13:05:00Z', '2031-03-03T15:30:00Z'],
  ['the start of summer time', 'Europe/Berlin', '2031-03-29T10:59:00Z', '2031-03-30T10:00:00Z', '2031-03-29T13:00:00Z'],
  ['the end of summer time', 'Europe/Berlin', '2031-10-25T09:59:00Z', '2031-10-26T11:00:00Z', '2031-10-25T13:00:00Z'],
])('the check runs at local noon in %s', async (_name, timezone, start, noon, failAt = start) => {
  const world = await ownWorld({ start });
  const { fail, reason } = await failing(world, { timezone, errors: 0 });
  await world.setTime(failAt);
  await fail(51);
  await world.setTime(Date.parse(noon) - 1);
  expect(await reason()).toBeNull();
  await world.setTime(noon);
  expect(await reason()).toBe('daily_check');
});

test('after a move west, a date that was checked is not checked again', async () => {
  const world = await ownWorld({ start: '2031-03-03T11:00:00Z' });
  const { fail, reason, moveTo, checks } = await failing(world, { errors: 0 });
  await world.setTime('2031-03-03T13:00:00Z');
  await moveTo('America/New_York');
  await fail(51);
  await world.setTime('2031-03-03T17:00:00Z');
  expect(await reason()).toBeNull();
  expect((await checks()).daily.nextAt).toBe('2031-03-04T17:00:00.000Z');
});

test('a move east that jumps over noon is checked at once, even before the first check', async () => {
  const world = await ownWorld();
  const { reason, moveTo } = await failing(world);
  await world.setTime('2031-03-04T10:00:00Z');
  await moveTo('Asia/Tokyo');
  await world.idle();
  expect(await reason()).toBe('daily_check');
});

test('noons missed in downtime are made up once', async () => {
  const world = await ownWorld();
  const [bad, spared] = [await failing(world), await failing(world, { errors: 50 })];
  await world.stop();
  await world.setTime('2031-03-06T15:00:00Z');
  await world.serve();
  await world.idle();
  expect(await bad.notices()).toMatchObject([{ reason: 'daily_check', createdAt: '2031-03-06T15:00:00.000Z' }]);
  expect((await spared.checks()).daily.nextAt).toBe('2031-03-07T12:00:00.000Z');
});

test('two services stop a bundle once', async () => {
  const world = await ownWorld();
  await world.serve();
  const { notices, bundle } = await failing(world);
  world.clock.time = new Date('2031-03-04T12:00:00Z');
  await Promise.all([world.idle(), world.idle()]);
  await bundle.has({ stopReason: 'daily_check' });
  expect(await notices()).toMatchObject([{ counts: { failedExecutions: 51 } }]);
});
