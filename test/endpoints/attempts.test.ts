import { expect, test } from 'vitest';
import { newPartner, startTlsPartner } from '../support/partner.js';
import { DAY, deadUrl, gate, hang, ownWorld, reply, sharedWorld, until } from '../support/world.js';
import { endpointAt, idsOf, receiving } from './support.js';

const world = sharedWorld();

test('three identical attempts: the second at once, the third after 30 s; a success clears the count', async () => {
  const { route, send, read, events } = await receiving(world, reply(500), {
    step: { json: { n: '{{ trigger.body.a }}' } },
  });
  expect(await send({ a: 1 })).toMatchObject({ status: 'succeeded' });
  await world.advance(29_999);
  expect(route.calls).toHaveLength(2);
  await world.advance(1);
  await world.advance(DAY);
  expect(route.calls.map(({ json, headers }) => [json, headers])).toEqual(
    Array(3).fill([{ n: 1 }, route.calls[0].headers]),
  );
  expect(await read()).toMatchObject({ consecutiveFailures: 3 });
  route.handler = reply(204);
  await send({ a: 2 });
  expect(await read()).toMatchObject({ consecutiveFailures: 0 });
  expect(await events()).toMatchObject([
    { status: 'failed', id: idsOf(route)[0] },
    { status: 'delivered', id: idsOf(route)[3] },
  ]);
});

test('a refused connection, a bad certificate, a 3xx and a 4xx fail and are retried', async () => {
  const tls = await newPartner(startTlsPartner);
  const [untrusted, target] = [tls.route(), world.partner.route()];
  const answering = (status) => world.partner.route(reply(status, '', { location: target.url })).url;
  for (const [url, statusCode] of [
    [await deadUrl(), null],
    [untrusted.url, null],
    [answering(307), 307],
    [answering(410), 410],
  ] as const) {
    const { send, calls } = await receiving(world, undefined, { url });
    await send();
    expect(await calls()).toMatchObject(
      [1, 2].map((attempt) => ({ attempt, ok: false, statusCode, error: { message: expect.any(String) } })),
    );
  }
  expect([...untrusted.calls, ...target.calls]).toEqual([]);
});

test('an invalid URL is refused, and a blocked address is not retried', async () => {
  const guarded = await ownWorld({ env: { ALLOWED_NETWORKS: undefined } });
  const { user, route, send, events } = await receiving(guarded);
  expect((await user.raw('POST', '/endpoints', { url: 'not a url' })).body.errors).toMatchObject([{ field: 'url' }]);
  await send();
  expect(await events()).toMatchObject([{ status: 'failed', attempts: 1 }]);
  expect(route.calls).toEqual([]);
});

test('a slow endpoint holds up no other endpoint or bundle', async () => {
  const slow = gate();
  const { user, bundle, calls } = await receiving(world, slow.handler);
  const quick = await endpointAt(user, world.partner.route().url);
  await Promise.all(Array.from({ length: 12 }, () => bundle.run()));
  await until(() => slow.waiting);
  await quick.bundle.run();
  await until(async () => (await quick.calls('ok=true')).length);
  expect(await calls()).toEqual([]);
  slow.open();
  await world.idle();
  expect(await calls('ok=true')).toHaveLength(12);
});

test('no answer is a failure', async () => {
  const { user, path } = await receiving(world, hang);
  expect(await user.post(`${path}/test`)).toMatchObject({ ok: false, statusCode: null, error: { type: 'timeout' } });
});

test('the history is filtered by outcome and time, and pruned, but held events stay', async () => {
  const { user, path, route, send, calls, events } = await receiving(world, reply(200, { got: 1 }));
  const startedAt = world.clock.in(0);
  await send({ n: 1 });
  await world.advance(1000);
  route.handler = reply(500);
  await user.post(`${path}/test`);
  const good = {
    startedAt,
    durationMs: expect.any(Number),
    request: { body: { n: 1 } },
    response: { body: { got: 1 } },
  };
  for (const query of ['ok=true', `to=${startedAt}`]) expect(await calls(query)).toMatchObject([good]);
  for (const query of ['ok=false', `from=${world.clock.in(0)}`])
    expect(await calls(query)).toMatchObject([{ test: true }]);
  await user.patch(path, { status: 'disabled' });
  await send();
  await world.advance(31 * DAY);
  expect(await calls()).toEqual([]);
  expect(await events()).toMatchObject([{ status: 'held' }]);
});
