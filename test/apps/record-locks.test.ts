import { expect, test } from 'vitest';
import { gate, httpStep, MINUTE, reply, sharedWorld, until } from '../support/world.js';

const world = sharedWorld();
const SECOND = 1000;

/** A CRM that takes the same person twice. `beforeCreate` may answer in its place. */
async function crm(beforeCreate = (call, response, create) => create()) {
  const contacts = [];
  const route = world.partner.route((call, response) => {
    const keys = (call.method === 'GET' ? [...call.url.searchParams.values()] : Object.values(call.json)).map((key) =>
      key.toLowerCase(),
    );
    if (call.method === 'GET') {
      return reply(200, { found: contacts.some((known) => known.some((key) => keys.includes(key))) })(call, response);
    }
    beforeCreate(call, response, () => reply(200, { id: contacts.push(keys) })(call, response));
  });
  const ensure = {
    label: 'Find or create',
    input: { email: 'string', phone: 'string' },
    lock: '[input.email, input.phone]',
    requests: [
      {
        key: 'find',
        url: '/',
        query: { email: '{{ $optional(input.email) }}', phone: '{{ $optional(input.phone) }}' },
      },
      { key: 'create', when: '$not(requests.find.body.found)', method: 'POST', url: '/', json: '{{ input }}' },
    ],
  };
  const me = await world.user();
  const defaults = { errors: [{ when: 'status = 503', type: 'timeout' }] };
  const manifest = { name: 'CRM', connection: { baseUrl: route.url }, defaults, actions: { ensure } };
  const { id: app } = await me.post('/apps', { manifest });
  const { id: connectionId } = await me.post('/connections', { name: 'CRM', app, fields: {} });
  const input = { email: '{{ trigger.body.email }}', phone: '{{ trigger.body.phone }}' };
  const step = { key: 'contact', type: 'action', app, action: 'ensure', connectionId, input };
  const read = (id) => me.get(`/executions/${id}`);
  const waiting = (id) => until(async () => (await read(id)).waitsBehind && read(id));
  return { me, step, contacts, read, waiting };
}

/** Moves the clock without waiting for requests that hang. */
async function untilSucceeded(read, id) {
  await until(async () => {
    world.clock.time = new Date(world.clock.in(SECOND));
    await world.tick();
    return (await read(id)).status === 'succeeded';
  });
}

test('events about one new person create one contact, over bundles and processes', async () => {
  await world.serve();
  const { me, step, contacts, read } = await crm();
  const bundles = [await me.bundle({ steps: [step] }), await me.bundle({ steps: [step] })];
  const events = ['ann@example.com', ' Ann@Example.com', 'bob@example.com'].map((email) => ({ email }));
  const ids = await Promise.all(bundles.flatMap((bundle) => events.map((event) => bundle.send(event))));
  for (const id of ids) await untilSucceeded(read, id);
  expect(
    contacts
      .flat()
      .map((email) => email.trim())
      .sort(),
  ).toEqual(['ann@example.com', 'bob@example.com']);
  expect(await world.sql('SELECT FROM record_locks')).toEqual([]);
  await world.services.pop().stop();
});

test('one that shares any value waits and says for whom, but not for the steps after the action', async () => {
  const held = [];
  const { me, step, contacts, read, waiting } = await crm((call, _response, create) =>
    call.json.email ? held.push(create) : create(),
  );
  const slow = gate();
  const bundle = await me.bundle({ steps: [step, httpStep('slow', world.partner.route(slow.handler).url)] });
  const first = await bundle.send({ email: 'ann@example.com', phone: '5550100' });
  await until(() => held.length === 1);
  const other = await me.bundle({ steps: [step] });
  const second = await other.send({ phone: '5550100' });
  expect(await waiting(second)).toMatchObject({ status: 'queued', waitsBehind: first, waitsForRateLimit: false });
  expect((await other.run({ phone: '5550199' })).status).toBe('succeeded');
  expect(JSON.stringify(await world.sql('SELECT * FROM record_locks'))).not.toContain('5550100');

  held[0]();
  await untilSucceeded(read, second);
  expect((await read(first)).status).toBe('running');
  expect(contacts).toHaveLength(2);
  slow.open();
});

test('it waits for an automatic resend', async () => {
  let isDown = true;
  const { me, step, contacts, read, waiting } = await crm((call, response, create) =>
    isDown ? reply(503)(call, response) : create(),
  );
  const bundle = await me.bundle({ steps: [step] });
  const first = await bundle.run({ email: 'ann@example.com' });
  expect(first.status).toBe('retrying');
  isDown = false;
  const second = await bundle.send({ email: 'ann@example.com' });
  await waiting(second);
  await world.advance(10 * MINUTE);
  for (const id of [first.id, second]) await untilSucceeded(read, id);
  expect(contacts).toHaveLength(1);
});

test.each(['has failed', 'has gone on from its error', 'is cancelled', 'is stopped'])(
  'it does not wait for one that %s',
  async (how) => {
    const willResend = how.startsWith('is');
    let calls = 0;
    const { me, step, contacts } = await crm((call, response, create) => {
      if (calls++ > 0) create();
      else reply(willResend ? 503 : 422)(call, response);
    });
    const slow = gate();
    const later = [
      httpStep('next', world.partner.route().url),
      httpStep('slow', world.partner.route(slow.handler).url),
    ];
    const goesOn = how === 'has gone on from its error';
    const bundle = await me.bundle({ steps: [{ ...step, ...(goesOn && { onError: 'continue' }) }, ...later] });
    const first = await bundle.send({ email: 'ann@example.com' });
    if (goesOn) await until(() => slow.waiting === 1);
    else expect((await me.settled(first)).status).toBe(willResend ? 'retrying' : 'failed');
    if (how === 'is cancelled') await me.post(`/executions/${first}/cancel`);
    if (how === 'is stopped') await bundle.stop();

    const other = await me.bundle({ steps: [step] });
    expect((await other.run({ email: 'ann@example.com' })).status).toBe('succeeded');
    expect(contacts).toHaveLength(1);
    slow.open();
  },
);
