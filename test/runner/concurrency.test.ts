import { expect, test } from 'vitest';
import { gate, ownWorld, reply, until } from '../support/world.js';
import { numbersAt, scene, sendInOrder } from './support.js';

test('two services keep to one concurrency, and with 1 to the order of arrival', async () => {
  const world = await ownWorld();
  await world.serve();
  for (const concurrency of [3, 1]) {
    const door = gate();
    const { bundle, routes } = await scene(world, [door.handler], { policy: { concurrency } });
    await sendInOrder(bundle, 12);
    await until(() => door.waiting >= concurrency);
    await world.tick();
    expect(await bundle.executions('status=running')).toHaveLength(concurrency);
    door.open();
    await world.idle();
    const numbers = numbersAt(routes[0]);
    expect(concurrency === 1 ? numbers : numbers.sort((a, b) => a - b)).toEqual([...Array(12).keys()]);
  }
});

test('64 run at once by default', async () => {
  const door = gate();
  const world = await ownWorld();
  const { bundle } = await scene(world, [door.handler]);
  await Promise.all(Array.from({ length: 70 }, () => bundle.send()));
  await until(() => door.waiting >= 64);
  expect(await bundle.executions('status=queued')).toHaveLength(6);
  door.open();
});

test('a bundle that hangs in every slot of the service does not hold up another', async () => {
  const door = gate();
  const world = await ownWorld({ env: { MAX_IN_FLIGHT: '4' } });
  const slow = await scene(world, [door.handler], { request: { timeoutMs: 120_000 } });
  await sendInOrder(slow.bundle, 10);
  await until(() => door.waiting === 4);
  const { bundle } = await scene(world, [reply(200)]);
  expect((await bundle.run()).status).toBe('succeeded');
  expect(await slow.bundle.executions('status=queued')).toHaveLength(6);
  door.open();
});
