import { expect, test } from 'vitest';
import { scene } from '../runner/support.js';
import { cut, HOUR, httpStep, MINUTE, reply, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const byEvent = (call, response) => (call.json.good ? reply(200) : cut)(call, response);

async function fail(bundle, count) {
  await Promise.all(Array.from({ length: count }, () => bundle.run()));
}

test('errors climb through three windows to a stop, and a start forgives them', async () => {
  const { bundle, points } = await scene(world, [byEvent]);
  for (const [penaltyPoints, minutes] of [
    [3, 10],
    [10, 30],
    [15, 60],
  ]) {
    await fail(bundle, 8);
    const standing = { penaltyPoints, penaltyFrozenUntil: world.clock.in(minutes * MINUTE) };
    await world.advance(minutes * MINUTE - 1);
    await fail(bundle, 1);
    expect(await bundle.read()).toMatchObject(standing);
    await world.advance(1);
  }
  await fail(bundle, 4);
  await bundle.start();
  expect(await points()).toBe(19);
  await fail(bundle, 1);
  await world.advance(HOUR);
  expect(await bundle.read()).toMatchObject({ status: 'stopped', stopReason: 'penalty', penaltyPoints: 20 });
  await bundle.start();
  expect(await bundle.read()).toMatchObject({ status: 'running', stopReason: null, penaltyPoints: 0 });
});

test('each success steps back one threshold and closes the window', async () => {
  const { bundle } = await scene(world, [byEvent]);
  for (const count of [3, 7, 5]) {
    await world.advance(HOUR);
    await fail(bundle, count);
  }
  for (const penaltyPoints of [10, 3, 0, 0]) {
    await bundle.run({ good: true });
    expect(await bundle.read()).toMatchObject({ penaltyPoints, penaltyFrozenUntil: null });
  }
});

test('a good step in a failing execution is no success, and partner and config errors are no point', async () => {
  const { bundle, routes, steps, points } = await scene(world, [reply(200), cut]);
  await fail(bundle, 2);
  routes[1].handler = reply(500);
  await fail(bundle, 1);
  await bundle.edit({ steps: [steps[0], httpStep('b', `${routes[1].url}/{{ trigger.body.missing }}`)] });
  expect((await bundle.run()).error.type).toBe('config');
  expect(await points()).toBe(2);
});

test.each([
  ['step', { steps: [{ key: 'gate', type: 'filter', when: 'false' }] }],
  ['trigger', { trigger: { type: 'webhook', filter: 'false' } }],
])('an execution that a %s filter ends is a success', async (_, edit) => {
  const { bundle, points } = await scene(world, [cut]);
  await fail(bundle, 1);
  await bundle.edit(edit);
  expect(await points()).toBe(1);
  expect((await bundle.run()).status).toBe('filtered');
  expect(await points()).toBe(0);
});
