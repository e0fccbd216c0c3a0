import { expect, test } from 'vitest';
import { apiTrigger, gate, sharedWorld, until } from '../support/world.js';
import { listing, polled } from './support.js';

const world = sharedWorld();

async function inMidPoll() {
  const [subject, held] = [await polled(world, listing(1)), gate()];
  subject.api.handler = held.handler;
  await subject.user.post(`${subject.bundle.path}/poll`);
  await until(() => held.waiting);
  return { ...subject, held };
}

test('a new URL or id must say what becomes of the seen ids; a new interval need not', async () => {
  const { user, api, bundle, standing } = await polled(world, listing(1));
  for (const trigger of [apiTrigger(`${api.url}/v2`), apiTrigger(api.url, { id: 'item.key' })]) {
    const refusal = { status: 400, body: { errors: [{ field: 'seen' }] } };
    expect(await user.raw('PATCH', bundle.path, { trigger })).toMatchObject(refusal);
  }
  expect((await bundle.edit({ trigger: apiTrigger(api.url, { intervalSeconds: 60 }) })).version).toBe(2);
  expect(await standing()).toEqual([0, 1]);
});

test.each([
  ['keep', 'remember', [2]],
  ['reset', 'remember', []],
  ['reset', 'run', [1, 2]],
])('seen "%s" with firstPoll "%s" runs %j', async (seen, firstPoll, expected) => {
  const { api, bundle, poll, ran } = await polled(world, listing(1));
  await bundle.edit({ trigger: apiTrigger(`${api.url}/v2`, { firstPoll }), seen });
  await poll(listing(1, 2));
  expect(await ran()).toEqual(expected);
});

test('an edit during a poll drops its answer and polls with the new settings', async () => {
  const { bundle, held, ran } = await inMidPoll();
  await bundle.edit({ trigger: apiTrigger(world.partner.route(listing(1, 3)).url, { seen: 'keep' }) });
  held.open(listing(2));
  await world.idle();
  expect(await ran()).toEqual([3]);
});

test('a stop during a poll holds what it finds until the start', async () => {
  const { user, bundle, held, standing } = await inMidPoll();
  await bundle.stop();
  held.open(listing(1, 2));
  await world.idle();
  expect([await bundle.executions(), await standing()]).toMatchObject([[{ status: 'held' }], [0, null]]);
  expect((await user.raw('POST', `${bundle.path}/poll`)).body.code).toBe('bundle_stopped');
  await bundle.start();
  await world.idle();
  expect(await bundle.executions()).toMatchObject([{ status: 'succeeded' }]);
});

test('"poll now" during a poll makes one more after it', async () => {
  const { user, api, bundle, held, ran } = await inMidPoll();
  for (let times = 0; times < 2; times++) await user.post(`${bundle.path}/poll`);
  held.open(listing(2));
  await world.idle();
  expect([api.calls.length, await ran()]).toEqual([3, [2]]);
});
