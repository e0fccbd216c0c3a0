import { expect, test } from 'vitest';
import { MINUTE, reply, sharedWorld, until } from '../support/world.js';
import { numbersAt, scene, sendInOrder } from './support.js';

const world = sharedWorld();

async function failures(count) {
  const made = await scene(world, [reply(400)], { policy: { concurrency: 1 } });
  await sendInOrder(made.bundle, count);
  await world.idle();
  made.routes[0].calls.length = 0;
  const progress = (id, isReached) =>
    until(async () => {
      const bulk = await made.user.get(`/resends/${id}`);
      return isReached(bulk) && bulk;
    });
  return { ...made, progress };
}

test('what matches is re-sent once, oldest first, a batch at a time', async () => {
  const other = await failures(1);
  const { user, routes, progress } = await failures(5);
  const { id } = await user.post('/resends', { filter: {}, perSecond: 2 });
  expect(await progress(id, ({ resent }) => resent > 0)).toMatchObject({ total: 5, done: false });
  expect(await progress(id, ({ done }) => done)).toMatchObject({ total: 5, resent: 5, skipped: 0 });
  await world.idle();
  expect(numbersAt(routes[0])).toEqual([0, 1, 2, 3, 4]);
  expect(other.routes[0].calls).toEqual([]);
  expect((await other.user.raw('DELETE', `/resends/${id}`)).status).toBe(404);
});

test('the filter picks, and refusals are counted with their reason', async () => {
  const { user, bundle, progress } = await failures(3);
  expect(await user.post('/resends', { filter: { status: 'succeeded' } })).toMatchObject({ total: 0, done: true });
  await bundle.stop();
  const { id } = await user.post('/resends', { filter: { bundleId: bundle.id, q: '"n": 1' } });
  expect(await progress(id, ({ done }) => done)).toMatchObject({
    total: 1,
    resent: 0,
    skipped: 1,
    skippedBecause: { bundle_stopped: 1 },
  });
});

test('a cancel leaves the rest alone', async () => {
  const { user, routes, progress } = await failures(10);
  const { id } = await user.post('/resends', { filter: {}, perSecond: 1 });
  await progress(id, ({ resent }) => resent > 0);
  await user.delete(`/resends/${id}`);
  await world.advance(MINUTE);
  const bulk = await user.get(`/resends/${id}`);
  expect(bulk).toMatchObject({ done: true, cancelled: true, resent: routes[0].calls.length });
  expect(bulk.resent).toBeLessThan(10);
});
