import { expect, test } from 'vitest';
import { scene, sendInOrder } from '../runner/support.js';
import { ownWorld, until } from '../support/world.js';

test('a full backlog answers 503 for its own bundle, until there is room again', async () => {
  const world = await ownWorld({ env: { MAX_UNFINISHED_EXECUTIONS: '5' } });
  const [{ bundle }, other] = [await scene(world, []), await scene(world, [])];
  await bundle.stop();
  await sendInOrder(bundle, 5);
  const { status, headers } = await bundle.post('{}');
  expect(status).toBe(503);
  expect(Number(headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await other.bundle.run()).status).toBe('succeeded');
  await bundle.start();
  await until(async () => (await bundle.post('{}')).status === 200);
  expect(await bundle.executions()).toHaveLength(6);
});
