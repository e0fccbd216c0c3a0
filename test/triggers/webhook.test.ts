import { expect, test } from 'vitest';
import { originOf, sharedWorld } from '../support/world.js';
import { hookIn } from './webhook-support.js';

const world = sharedWorld();

test('PUT works as POST does, and the event has body, query and headers', async () => {
  const { user, bundle } = await hookIn(world);
  const headers = { 'content-type': 'application/json', 'x-shop': 'north' };
  const answer = await fetch(`${bundle.webhookUrl}?page=2`, { method: 'PUT', headers, body: '{"a":1}' });
  expect(await user.settled((await answer.json()).executionId)).toMatchObject({
    status: 'succeeded',
    trigger: { body: { a: 1 }, query: { page: '2' }, headers },
  });
});

test('repeats that arrive together, at two services, make one execution per bundle', async () => {
  const [{ bundle }, other] = [
    await hookIn(world, { eventId: 'trigger.body.id' }),
    await hookIn(world, { eventId: 'trigger.body.id' }),
  ];
  const second = originOf(await world.serve());
  const urls = [bundle.webhookUrl, second + new URL(bundle.webhookUrl).pathname];
  const send = async (_, at) => (await fetch(urls[at % 2], { method: 'POST', body: '{"id":7}' })).json();
  const answers = await Promise.all(Array.from({ length: 20 }, send));
  const first = await bundle.send({ id: '7' });
  expect(answers).toEqual(Array(20).fill({ executionId: first }));
  expect(await bundle.executions()).toHaveLength(1);
  expect(await other.bundle.send({ id: 7 })).not.toBe(first);
});

test('a missing, null or empty eventId is never a repeat, but 0 is', async () => {
  const { bundle } = await hookIn(world, { eventId: 'trigger.body.id' });
  for (const id of [undefined, null, '']) expect(await bundle.send({ id })).not.toBe(await bundle.send({ id }));
  expect(await bundle.send({ id: 0 })).toBe(await bundle.send({ id: 0 }));
});

test('long numeric eventIds that differ in the last digit are two events', async () => {
  const { bundle } = await hookIn(world, { eventId: 'trigger.body.id' });
  for (const last of '001') await bundle.post(`{"id":1234567890123456789${last}}`);
  expect(await bundle.executions()).toHaveLength(2);
});

test('the filter ends the events that it does not pass', async () => {
  const { bundle } = await hookIn(world, { filter: 'trigger.body.total > 100' });
  expect((await bundle.run({ total: 100 })).status).toBe('filtered');
  expect((await bundle.run({ total: 101 })).status).toBe('succeeded');
});

test.each([
  ['Application/JSON; charset=UTF-8', '{"a":"é"}', { a: 'é' }],
  ['application/vnd.api+json', '{"a":1}', { a: 1 }],
  ['application/json, application/json', '{"a":1}', { a: 1 }],
  ['json', '{"a":1}', { a: 1 }],
  ['', '{"a":1}', { a: 1 }],
  ['application/x-www-form-urlencoded', 'a=b+c', { a: 'b c' }],
  ['text/plain', 'hello', 'hello'],
  ['application/json', '', null],
])('Content-Type "%s" with %s is taken', async (type, text, body) => {
  const { user, bundle } = await hookIn(world);
  const answer = await bundle.post(text, { 'content-type': type });
  expect(answer.status, answer.text).toBe(200);
  const { trigger } = await user.settled(answer.body.executionId);
  expect([trigger.body, trigger.headers['content-type']]).toEqual([body, type]);
});

test("an unknown URL is a 404, and so is a deleted bundle's", async () => {
  const { user, bundle } = await hookIn(world);
  expect((await fetch(`${bundle.webhookUrl}x`, { method: 'POST' })).status).toBe(404);
  await user.delete(bundle.path);
  expect(await bundle.post('{}')).toMatchObject({ status: 404, body: { code: 'not_found' } });
});
