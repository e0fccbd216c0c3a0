import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { DAY, ownWorld, reply } from '../support/world.js';
import { receiving } from './support.js';

test('a standardwebhooks receiver verifies any body, with both secrets for a day after a rotation', async () => {
  // The package compares with the real time, which this clock reaches as the old secret expires.
  const world = await ownWorld({ start: new Date(Date.now() - DAY).toISOString() });
  const { user, route, path, secret, send } = await receiving(world);
  const rotated = await user.post(`${path}/rotate-secret`);
  const verify = (key, { bytes, headers } = route.calls.at(-1)) => new Webhook(key).verify(bytes, headers);
  await world.advance(DAY - 1);
  for (const body of [{ name: 'Zoë 🌾\n"', password: 'hunter2-hunter2' }, [1, null], { long: 'é'.repeat(100_000) }]) {
    await send(body);
    expect([verify(secret), verify(rotated.secret)]).toEqual([body, body]);
  }
  await world.advance(1);
  expect(await user.post(`${path}/test`)).toMatchObject({ ok: true });
  expect(verify(rotated.secret)).toMatchObject({ type: 'test' });
  expect(() => verify(secret)).toThrow('No matching signature');
});

test('custom headers and the secret are never shown or stored in the clear, even when echoed', async () => {
  const world = await ownWorld();
  const fields = { headers: { 'X-Team': 'Bearer plum-orchard-77' } };
  const { user, route, path, secret, send, read, calls } = await receiving(
    world,
    reply(401, 'Who is plum-orchard-77?'),
    { fields },
  );
  await user.patch(path, { headers: (await read()).headers });
  await send();
  expect(route.calls[0].headers['x-team']).toBe('Bearer plum-orchard-77');
  const seen = JSON.stringify([
    await read(),
    await calls(),
    await user.post(`${path}/test`),
    await world.dump(),
    world.logLines,
  ]);
  for (const hidden of ['plum-orchard-77', secret.slice(6)]) expect(seen.includes(hidden), hidden).toBe(false);

  const moved = world.partner.route();
  await user.patch(path, { url: moved.url, headers: {} });
  await world.advance(30_000);
  expect(moved.calls.map(({ headers }) => headers['x-team'])).toEqual([undefined]);
});
