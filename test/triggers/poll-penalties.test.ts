import { expect, test } from 'vitest';
import { cut, httpStep, MINUTE, reply, sharedWorld } from '../support/world.js';
import { listing, polled } from './support.js';

const world = sharedWorld();

test('points slow the polls down, 20 stop the bundle, and a start forgives them', async () => {
  const { api, bundle, standing, reachNextPoll } = await polled(world, cut);
  for (let points = 1; points < 20; points++) {
    expect(await standing()).toEqual([points, points < 3 ? 5 : points < 10 ? 15 : points < 15 ? 35 : 65]);
    await reachNextPoll();
  }
  expect(await bundle.read()).toMatchObject({ stopReason: 'penalty', penaltyPoints: 20, nextPollAt: null });
  api.handler = reply(500);
  expect(await bundle.start()).toMatchObject({ penaltyPoints: 0, nextPollAt: world.clock.in(0) });
});

test("steps' points slow the polls too, and each poll steps back once, whatever it starts", async () => {
  const target = world.partner.route(cut);
  const options = { trigger: { firstPoll: 'run' }, steps: [httpStep('send', target.url)] };
  const { poll, standing } = await polled(world, listing(...Array(16).keys()), options);
  expect(await standing()).toEqual([16, 65]);
  target.handler = reply(200);
  await poll(listing('a', 'b', 'c'));
  expect(await standing()).toEqual([10, 35]);
  await poll(listing());
  expect(await standing()).toEqual([3, 15]);
  await poll();
  expect(await standing()).toEqual([0, 5]);
});

test('a change of points moves the next poll at once, counted from the last poll', async () => {
  const target = world.partner.route(cut);
  const options = { trigger: { firstPoll: 'run' }, steps: [httpStep('send', target.url)] };
  const { user, bundle, standing } = await polled(world, listing(1, 2, 3), options);
  await world.advance(2 * MINUTE);
  expect(await standing()).toEqual([3, 13]);
  target.handler = reply(200);
  await user.post(`/executions/${(await bundle.executions())[0].id}/resend`);
  await world.idle();
  expect(await standing()).toEqual([0, 3]);
});
