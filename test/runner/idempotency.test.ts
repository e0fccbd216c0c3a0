import { expect, test } from 'vitest';
import { cut, hang, httpStep, MINUTE, reply, sharedWorld } from '../support/world.js';
import { impatient, scene } from './support.js';

const world = sharedWorld();
const keysAt = (route) => route.calls.map(({ headers }) => headers['idempotency-key']);

test('each step of each execution has a key of its own', async () => {
  const { bundle, routes } = await scene(world, [reply(200), reply(200)]);
  await Promise.all([bundle.run(), bundle.run()]);
  expect(new Set(routes.flatMap(keysAt).filter(Boolean)).size).toBe(4);
});

test.each([{ n: 1 }, { at: '{{ $now() }}' }])('the key of %j stays until a definite answer', async (json) => {
  const {
    bundle,
    routes: [route],
    resend,
  } = await scene(world, [hang], { step: impatient, request: { json } });
  const { id } = await bundle.run();
  route.handler = cut;
  await world.advance(5 * MINUTE);
  route.handler = reply(500);
  for (let round = 0; round < 2; round++) {
    await world.advance(MINUTE);
    await resend(id);
  }
  const [key] = keysAt(route);
  expect(keysAt(route).map((each) => each === key)).toEqual([true, true, true, false]);
  expect(route.calls[2].text).toBe(route.calls[0].text);
  expect(route.calls[3].json).toEqual(json.at ? { at: world.clock.in(0) } : json);
});

test('the key changes with the request, but not with another edit', async () => {
  const {
    bundle,
    routes: [route],
    resend,
  } = await scene(world, [cut]);
  const { id } = await bundle.run();
  await bundle.edit({ name: 'Renamed' });
  await resend(id);
  await bundle.edit({ steps: [httpStep('a', route.url, { json: { changed: true } })] });
  await resend(id);
  const [key] = keysAt(route);
  expect(keysAt(route).map((each) => each === key)).toEqual([true, true, false]);
});
