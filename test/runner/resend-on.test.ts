import { expect, test } from 'vitest';
import { cut, MINUTE, reply, sharedWorld } from '../support/world.js';
import { scene } from './support.js';

const world = sharedWorld();

test.each([
  ['connection', cut],
  ['429', reply(429)],
  ['5xx', reply(503)],
])('%s joins the series only when resendOn lists it', async (reason, handler) => {
  const { bundle, routes, read } = await scene(world, [handler]);
  expect((await bundle.run()).status).toBe('failed');
  await bundle.edit({ policy: { resendOn: [reason] } });
  const { id, nextResendAt } = await bundle.run();
  expect(nextResendAt).toBe(world.clock.in(5 * MINUTE));
  routes[0].handler = reply(200);
  await world.advance(5 * MINUTE);
  expect((await read(id)).status).toBe('succeeded');
});

test('a longer Retry-After is honoured, as seconds or as a date', async () => {
  const { bundle, routes } = await scene(world, [reply(200)], { policy: { resendOn: ['429'] } });
  const date = new Date(world.clock.in(20 * MINUTE)).toUTCString();
  for (const [header, minutes] of [
    ['600', 10],
    [date, 20],
    ['30', 5],
    ['soon', 5],
  ]) {
    routes[0].handler = reply(429, 'Slow down', { 'retry-after': header });
    expect((await bundle.run()).nextResendAt).toBe(world.clock.in(minutes * MINUTE));
  }
});
