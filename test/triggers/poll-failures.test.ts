import { expect, test } from 'vitest';
import { cut, hang, reply, sharedWorld } from '../support/world.js';
import { listing, polled } from './support.js';

const world = sharedWorld();

async function standings({ standing, reachNextPoll, bundle }, polls) {
  const seen = [await standing()];
  while (seen.length < polls) seen.push(await reachNextPoll().then(standing));
  await bundle.stop();
  return seen.map(([points, minutes]) => `${points}:${minutes}`).join(' ');
}

const timingOut = (minutes) => polled(world, hang, { timeoutMs: 100, trigger: { intervalSeconds: minutes * 60 } });

test('timed-out polls follow the series, for one point, and then the interval', async () => {
  const subject = await timingOut(120);
  expect(await standings(subject, 7)).toBe('1:5 1:15 1:30 1:60 1:60 1:120 2:120');
  expect(await subject.bundle.executions('status=failed&errorType=timeout&stepKey=trigger')).toHaveLength(7);
});

test('only a poll that was brought forward is free of a point', async () => {
  expect(await standings(await timingOut(10), 4)).toBe('1:5 1:10 2:10 3:20');
  expect(await standings(await timingOut(5), 3)).toBe('1:5 2:5 3:15');
});

test('another type of error ends the series, and counts', async () => {
  const subject = await timingOut(120);
  subject.api.handler = cut;
  expect(await standings(subject, 2)).toBe('1:5 2:120');
});

test('a manual resend that times out is a point and a new series', async () => {
  const subject = await timingOut(120);
  await subject.reachNextPoll();
  await subject.user.post(`/executions/${(await subject.bundle.executions())[0].id}/resend`);
  await world.idle();
  expect(await standings(subject, 2)).toBe('2:5 2:15');
});

test('resending a failed poll polls now, and it stays failed', async () => {
  const { user, api, bundle, standing } = await polled(world, reply(500, 'Down'), { trigger: { firstPoll: 'run' } });
  expect(await standing()).toEqual([0, 5]);
  api.handler = listing(1);
  await user.post(`/executions/${(await bundle.executions())[0].id}/resend`);
  await world.idle();
  const failed = { status: 'failed', nextResendAt: null, error: { type: 'partner', message: 'Down' } };
  expect(await bundle.executions()).toMatchObject([{ status: 'succeeded' }, failed]);
  await bundle.stop();
});

test('resendOn brings 429 into the series, with its Retry-After', async () => {
  const options = { trigger: { intervalSeconds: 7200 }, policy: { resendOn: ['429'] } };
  const subject = await polled(world, reply(429, 'Slow down', { 'retry-after': '600' }), options);
  expect(await standings(subject, 2)).toBe('0:10 0:15');
});
