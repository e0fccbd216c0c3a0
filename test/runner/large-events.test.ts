import { expect, test } from 'vitest';
import { receiving } from '../endpoints/support.js';
import { gate, httpStep, ownWorld, reply, until } from '../support/world.js';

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

test('executions that have grown large wait between steps, repeat none, and hold up no other bundle', async () => {
  const [world, door] = [await ownWorld(), gate()];
  const me = await world.user();
  const stepsTo = (bytes, url) => {
    const source = world.partner.route(reply(200, 'x'.repeat(bytes)));
    return { source, steps: [httpStep('fetch', source.url), httpStep('send', url)] };
  };
  const { source, steps } = stepsTo(9_000_000, world.partner.route(door.handler).url);
  const bundle = await me.bundle({ steps }, { start: false });
  for (let count = 0; count < 4; count++) await bundle.send();
  await bundle.start();
  await until(async () => (await bundle.executions('status=queued')).length === 2 && source.calls.length === 4);
  await until(() => door.waiting === 2);

  const other = await me.bundle({ steps: stepsTo(2_000_000, world.partner.route().url).steps });
  expect((await other.run()).status).toBe('succeeded');
  expect(door.waiting).toBe(2);
  door.open();
  await until(async () => (await bundle.executions('status=succeeded')).length === 4);
  expect(source.calls).toHaveLength(4);
});

test('an execution past its size limit fails by name, and goes on once the limit is raised', async () => {
  const world = await ownWorld({ env: { MAX_EXECUTION_BYTES: '25000' } });
  const [me, source] = [await world.user(), world.partner.route(reply(200, 'x'.repeat(10_000)))];
  const steps = [{ key: 'each', type: 'forEach', items: '[1..5]', steps: [httpStep('fetch', source.url)] }];
  const { id, error } = await (await me.bundle({ steps })).run();
  expect(error).toMatchObject({
    type: 'config',
    message: expect.stringContaining('25000 bytes (MAX_EXECUTION_BYTES)'),
  });
  expect(source.calls).toHaveLength(3);

  await world.stop();
  await world.serve({ MAX_EXECUTION_BYTES: '100000' });
  await me.post(`/executions/${id}/resend`);
  expect([(await me.settled(id)).status, source.calls.length]).toEqual(['succeeded', 5]);
});

test('resends that fail again do not bring an execution to its size limit', async () => {
  const world = await ownWorld({ env: { MAX_EXECUTION_BYTES: '25000' } });
  const [me, source] = [await world.user(), world.partner.route(reply(500, 'x'.repeat(10_000)))];
  const { id } = await (await me.bundle({ steps: [httpStep('fetch', source.url)] })).run();
  for (let count = 2; count <= 5; count++) {
    await me.post(`/executions/${id}/resend`);
    expect((await me.settled(id, count)).error.type).toBe('partner');
  }
});

test('large events go to an endpoint a few at a time', async () => {
  const [world, door] = [await ownWorld(), gate()];
  const { user, path, bundle, route } = await receiving(world, door.handler, { step: { json: '{{ trigger.body }}' } });
  await user.patch(path, { status: 'disabled' });
  for (let count = 0; count < 4; count++) await bundle.send({ text: 'x'.repeat(8_500_000) });
  await until(async () => (await bundle.executions('status=succeeded')).length === 4, 60_000);
  await world.idle();
  await user.patch(path, { status: 'enabled' });
  await user.post(`${path}/recover`, { since: world.clock.in(-1000) });
  await until(() => door.waiting >= 2);
  expect(await world.sql('SELECT FROM endpoint_events WHERE claim IS NOT NULL')).toHaveLength(2);

  door.open();
  await until(() => new Set(route.calls.map(({ headers }) => headers['webhook-id'])).size === 4);
});
