import { expect, test } from 'vitest';
import { gate, httpStep, ownWorld, until } from '../support/world.js';

test('large events in many bundles run a few at a time, and small ones pass them', async () => {
  const [world, door] = [await ownWorld(), gate()];
  const [me, slow] = [await world.user(), world.partner.route(door.handler)];
  const ids = [];
  for (let count = 0; count < 6; count++) {
    ids.push(await (await me.bundle({ steps: [httpStep('send', slow.url)] })).send({ text: 'x'.repeat(9_000_000) }));
  }
  const small = await me.bundle({ steps: [httpStep('send', world.partner.route().url)] });
  expect((await small.run()).status).toBe('succeeded');
  await until(() => door.waiting >= 4);
  expect((await me.get('/executions?status=queued')).items).toHaveLength(2);

  door.open();
  await until(async () => (await me.get('/executions?status=succeeded')).items.length === ids.length + 1);
});
