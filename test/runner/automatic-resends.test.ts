import { expect, test } from 'vitest';
import { cut, hang, httpStep, MINUTE, reply, sharedWorld } from '../support/world.js';
import { impatient, scene, trail } from './support.js';

const world = sharedWorld();
const ok = reply(200, { id: 7 });

test('a timeout is re-sent after 5, 15, 30, 60 and 60 minutes, for one point, and then fails', async () => {
  const { bundle, read, points } = await scene(world, [hang], { step: impatient });
  const { id } = await bundle.run();
  for (const [done, minutes] of [5, 15, 30, 60, 60].entries()) {
    const nextResendAt = world.clock.in(minutes * MINUTE);
    await world.advance(minutes * MINUTE - 1);
    expect(await read(id)).toMatchObject({ status: 'retrying', nextResendAt, attemptCount: done + 1 });
    await world.advance(1);
  }
  const execution = await read(id);
  expect(execution).toMatchObject({ status: 'failed', nextResendAt: null, error: { type: 'timeout', stepKey: 'a' } });
  expect(trail(execution)).toEqual(['a first timeout', ...Array(5).fill('a automatic timeout')]);
  expect(await points()).toBe(1);
});

test('a resend uses the current settings, and the later steps run when it works', async () => {
  const { bundle, read, points, steps } = await scene(world, [hang, ok], { step: impatient });
  const { id } = await bundle.run();
  await bundle.edit({ steps: [httpStep('a', world.partner.route().url), steps[1]] });
  await world.advance(5 * MINUTE);
  expect(await read(id)).toMatchObject({ status: 'succeeded', error: null, nextResendAt: null });
  expect(trail(await read(id))).toEqual(['a first timeout', 'a automatic ok', 'b first ok']);
  expect(await points()).toBe(0);
});

test.each([
  ['partner', reply(500), 1],
  ['connection', cut, 2],
])('a %s error ends the series and counts as usual', async (type, handler, total) => {
  const { bundle, read, points, routes } = await scene(world, [hang], { step: impatient });
  const { id } = await bundle.run();
  routes[0].handler = handler;
  await world.advance(5 * MINUTE);
  expect(await read(id)).toMatchObject({ status: 'failed', nextResendAt: null, error: { type } });
  expect(await points()).toBe(total);
});

test.each(['moved', 'removed'])('a step that was %s ends the series as a config error', async (change) => {
  const { bundle, read, routes, steps } = await scene(world, [hang, ok], { step: impatient });
  const { id } = await bundle.run();
  await bundle.edit({ steps: change === 'moved' ? steps.toReversed() : [steps[1]] });
  await world.advance(5 * MINUTE);
  expect(await read(id)).toMatchObject({ status: 'failed', error: { type: 'config', stepKey: 'a' } });
  expect(routes.map(({ calls }) => calls.length)).toEqual([1, 0]);
});
