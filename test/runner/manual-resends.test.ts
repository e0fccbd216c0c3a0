import { expect, test } from 'vitest';
import { gate, hang, httpStep, MINUTE, reply, sharedWorld } from '../support/world.js';
import { impatient, scene, trail } from './support.js';

const world = sharedWorld();
const [ok, bad] = [reply(200, { id: 7 }), reply(400, 'No')];

test('a resend builds the failed step anew from what was stored, any number of times', async () => {
  const { bundle, routes, steps, resend, refusal } = await scene(world, [ok, bad, ok]);
  const { id } = await bundle.run({ n: 1 });
  await resend(id);
  const mended = world.partner.route();
  const json = ['{{ trigger.body.n }}', '{{ steps.a.body.id }}'];
  await bundle.edit({ steps: steps.with(1, httpStep('b', mended.url, { json })) });
  expect(trail(await resend(id))).toEqual([
    'a first ok',
    'b first partner',
    'b manual partner',
    'b manual ok',
    'c first ok',
  ]);
  expect(mended.calls[0].json).toEqual([1, 7]);
  expect(routes[0].calls).toHaveLength(1);
  expect(await refusal(id)).toMatchObject({ status: 409, body: { code: 'not_failed' } });
});

test('of several resends at once, one is accepted with the status moved on', async () => {
  const { user, bundle, routes, refusal } = await scene(world, [bad]);
  const { id } = await bundle.run();
  const door = gate();
  routes[0].handler = door.handler;
  const answers = await Promise.all([id, id, id].map(refusal));
  door.open();
  expect(answers.map(({ status }) => status).sort()).toEqual([202, 409, 409]);
  expect(answers.find(({ status }) => status === 202).body.status).toMatch(/queued|running/);
  expect((await user.settled(id)).attempts).toHaveLength(2);
});

test('it is refused while the bundle is stopped, and to another user', async () => {
  const { bundle, refusal } = await scene(world, [bad]);
  const { id } = await bundle.run();
  expect((await world.admin.raw('POST', `/executions/${id}/resend`)).status).toBe(404);
  await bundle.stop();
  expect(await refusal(id)).toMatchObject({ status: 409, body: { code: 'bundle_stopped' } });
});

test('the keys up to the failed step must be the same at the time of the resend', async () => {
  const {
    bundle,
    routes,
    steps: [a, b, c, d],
    refusal,
    resend,
  } = await scene(world, [ok, ok, bad, ok]);
  const { id } = await bundle.run();
  for (const steps of [
    [b, a, c],
    [a, c],
    [a, b],
    [d, a, b, c],
    [a, d, c],
    [a, b, d, c],
  ]) {
    await bundle.edit({ steps });
    expect(await refusal(id)).toMatchObject({ status: 409, body: { code: 'step_moved' } });
  }
  await bundle.edit({ steps: [a, b, c] });
  routes[2].handler = ok;
  expect((await resend(id)).status).toBe('succeeded');
});

test('it replaces the pending resend, and its timeout is a new point and a new series', async () => {
  const { bundle, resend, points, read } = await scene(world, [hang], { step: impatient });
  const { id } = await bundle.run();
  await world.advance(5 * MINUTE);
  await world.advance(14 * MINUTE);
  expect((await resend(id)).nextResendAt).toBe(world.clock.in(5 * MINUTE));
  expect(await points()).toBe(2);
  await world.advance(MINUTE);
  expect(trail(await read(id))).toEqual(['a first timeout', 'a automatic timeout', 'a manual timeout']);
});
