import { expect, test } from 'vitest';
import { cut, gate, HOUR, httpStep, reply, sharedWorld, until } from '../support/world.js';
import { numbersAt, scene, sendInOrder, trail } from './support.js';

const world = sharedWorld();
const ok = reply(200);
const statuses = async (bundle) => (await bundle.executions()).map(({ status }) => status).reverse();

test('a new bundle is stopped, holds its webhooks, and runs them oldest first', async () => {
  const route = world.partner.route();
  const steps = [httpStep('a', route.url, { json: '{{ trigger.body }}' })];
  const bundle = await world.admin.bundle({ steps, policy: { concurrency: 1 } }, { start: false });
  await sendInOrder(bundle, 3);
  await world.advance(HOUR);
  expect(await statuses(bundle)).toEqual(['held', 'held', 'held']);
  await bundle.start();
  await world.idle();
  expect(numbersAt(route)).toEqual([0, 1, 2]);
});

test.each([
  ['run', 'succeeded', [0, 1]],
  ['discard', 'cancelled', [0]],
])('a request in flight is recorded and its execution goes on at a start with %s', async (held, second, numbers) => {
  const door = gate();
  const { bundle, routes, read } = await scene(world, [door.handler, ok], { policy: { concurrency: 1 } });
  const [id] = await sendInOrder(bundle, 2);
  await until(() => door.waiting);
  await bundle.stop();
  door.open();
  await world.idle();
  expect(await statuses(bundle)).toEqual(['held', 'held']);
  expect(trail(await read(id))).toEqual(['a first ok']);
  await bundle.start({ held });
  await world.idle();
  expect(await statuses(bundle)).toEqual(['succeeded', second]);
  expect(routes.map(numbersAt)).toEqual([numbers, numbers]);
});

test.each([
  ['succeeded', ok],
  ['failed', cut],
])('a last step in flight ends as %s, with no point', async (status, handler) => {
  const door = gate();
  const { bundle, points } = await scene(world, [door.handler]);
  await bundle.send();
  await until(() => door.waiting);
  await bundle.stop();
  door.open(handler);
  await world.idle();
  expect(await statuses(bundle)).toEqual([status]);
  expect(await points()).toBe(0);
});

test('a due resend waits for the start, and a discard keeps it', async () => {
  const { bundle, routes, read } = await scene(world, [reply(503)], { policy: { resendOn: ['5xx'] } });
  const { id } = await bundle.run();
  await bundle.stop();
  routes[0].handler = ok;
  await world.advance(HOUR);
  expect(routes[0].calls).toHaveLength(1);
  await bundle.start({ held: 'discard' });
  await world.idle();
  expect(trail(await read(id))).toEqual(['a first partner', 'a automatic ok']);
});

test('an execution takes the definition that is current when it begins', async () => {
  const door = gate();
  const { bundle, routes, steps } = await scene(world, [door.handler, ok], { policy: { concurrency: 1 } });
  await sendInOrder(bundle, 2);
  await until(() => door.waiting);
  const newer = world.partner.route();
  await bundle.edit({ steps: [steps[0], httpStep('b', newer.url, { json: '{{ trigger.body }}' })] });
  await bundle.start({ held: 'discard' });
  door.open();
  await world.idle();
  expect([routes[1], newer].map(numbersAt)).toEqual([[0], [1]]);
});
