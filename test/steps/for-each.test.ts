import { expect, test } from 'vitest';
import { gate, hang, httpStep, reply, sharedWorld, until } from '../support/world.js';

const world = sharedWorld({ env: { MAX_LOOP_ITEMS: '5' } });

const loop = (steps, more = {}) => ({ key: 'lines', type: 'forEach', items: 'trigger.body.lines', steps, ...more });
const sendItem = (key, url, more = {}) => httpStep(key, url, { json: { n: '{{ item }}' }, ...more });
const sent = ({ calls }) => calls.map(({ json }) => json.n);
const failingAt =
  (n, handler = reply(422)) =>
  (call, response) =>
    (call.json.n === n ? handler : reply(200, { id: call.json.n * 10 }))(call, response);

test('each item gets its own request and key, and the results of those not filtered are collected', async () => {
  const [create, after] = [world.partner.route(failingAt(null)), world.partner.route()];
  const inner = [{ key: 'wanted', type: 'filter', when: 'index != 1' }, sendItem('create', create.url)];
  const steps = [loop(inner), httpStep('after', after.url, { json: '{{ steps.lines.body.create.body.id }}' })];
  const run = await (await (await world.user()).bundle({ steps })).run({ lines: [1, 2, 1] });
  expect([run.status, sent(create), after.calls[0].json]).toEqual(['succeeded', [1, 1], [10, 10]]);
  expect(new Set(create.calls.map(({ headers }) => headers['idempotency-key'])).size).toBe(2);
  expect(run.attempts.filter(({ stepKey }) => stepKey === 'create').map(({ items }) => items)).toEqual([[0], [2]]);
});

test('an inner loop reads the outer item', async () => {
  const target = world.partner.route();
  const cell = httpStep('cell', target.url, { json: { n: '{{ steps.lines.index }}:{{ item }}' } });
  const steps = [loop([{ key: 'parts', type: 'forEach', items: 'item.parts', steps: [cell] }])];
  await (await (await world.user()).bundle({ steps })).run({ lines: [{ parts: ['a', 'b'] }, { parts: ['c'] }] });
  expect(sent(target)).toEqual(['0:a', '0:b', '1:c']);
});

test.each([
  [{ lines: [] }, 'succeeded', []],
  [{ lines: null }, 'succeeded', []],
  [{ lines: { sku: 1 } }, 'succeeded', [{ sku: 1 }]],
  [{ lines: 'one' }, 'succeeded', ['one']],
  [{ linez: [1] }, 'failed', []],
  [{ lines: [1, 2, 3, 4, 5, 6] }, 'failed', []],
])('%j ends %s', async (event, status, items) => {
  const target = world.partner.route();
  const run = await (await (await world.user()).bundle({ steps: [loop([sendItem('send', target.url)])] })).run(event);
  expect([run.status, run.error?.type, sent(target)]).toEqual([
    status,
    status === 'failed' ? 'config' : undefined,
    items,
  ]);
});

test('a resend goes on from the failed item, and a step added since does not run for those before it', async () => {
  const [me, first, second, added] = [
    await world.user(),
    world.partner.route(),
    world.partner.route(failingAt(2)),
    world.partner.route(),
  ];
  const inner = [sendItem('first', first.url), sendItem('second', second.url)];
  const bundle = await me.bundle({ steps: [loop(inner)] });
  const { id, error } = await bundle.run({ lines: [1, 2, 3] });
  expect(error.stepKey).toBe('second');

  second.handler = reply(200);
  await bundle.edit({ steps: [loop([...inner, sendItem('added', added.url)])] });
  await me.post(`/executions/${id}/resend`);
  expect((await me.settled(id, 6)).status).toBe('succeeded');
  expect([first, second, added].map(sent)).toEqual([
    [1, 2, 3],
    [1, 2, 2, 3],
    [2, 3],
  ]);
});

test('a timed-out item is re-sent automatically with its key, and the next item has a series of its own', async () => {
  const [me, target] = [await world.user(), world.partner.route(failingAt(1, hang))];
  const bundle = await me.bundle({ steps: [loop([sendItem('send', target.url, { timeoutMs: 300 })])] });
  const { id, nextResendAt } = await bundle.run({ lines: [1, 2] });
  target.handler = failingAt(2, hang);
  await world.setTime(nextResendAt);
  const run = await me.settled(id, 4);
  expect([sent(target), run.nextResendAt]).toEqual([[1, 1, 2], world.clock.in(5 * 60_000)]);
  const [a, b, c] = target.calls.map(({ headers }) => headers['idempotency-key']);
  expect([a === b, b === c]).toEqual([true, false]);
  await bundle.stop();
});

test('a stop holds a loop between two items', async () => {
  const [me, door] = [await world.user(), gate()];
  const target = world.partner.route(door.handler);
  const bundle = await me.bundle({ steps: [loop([sendItem('send', target.url)])] });
  const id = await bundle.send({ lines: [1, 2] });
  await until(() => door.waiting === 1);
  await bundle.stop();
  door.open();
  await until(async () => (await me.get(`/executions/${id}`)).status === 'held');
  expect(sent(target)).toEqual([1]);
  await bundle.start();
  expect([(await me.settled(id)).status, sent(target)]).toEqual(['succeeded', [1, 2]]);
});

test('a loop that continues on errors leaves the failed item, and a resend finishes only that one', async () => {
  const [me, first, second, after] = [
    await world.user(),
    world.partner.route(failingAt(2)),
    world.partner.route(),
    world.partner.route(),
  ];
  const steps = [
    loop([sendItem('first', first.url), sendItem('second', second.url)], { onError: 'continue' }),
    httpStep('after', after.url),
  ];
  const run = await (await me.bundle({ steps })).run({ lines: [1, 2, 3] });
  expect([run.status, sent(second), after.calls.length]).toEqual(['failed', [1, 3], 1]);

  first.handler = reply(200);
  await me.post(`/executions/${run.id}/resend`);
  expect((await me.settled(run.id, run.attempts.length + 2)).status).toBe('succeeded');
  expect([sent(first), sent(second), after.calls.length]).toEqual([[1, 2, 3, 2], [1, 3, 2], 1]);
});

test("a step after the loop cannot name the loop's inner steps", async () => {
  const steps = [
    loop([{ key: 'inner', type: 'transform', value: 'item' }]),
    { key: 'x', type: 'transform', value: 'steps.inner.body' },
  ];
  const { body } = await (
    await world.user()
  ).raw('POST', '/bundles', { name: 'Bad', trigger: { type: 'webhook' }, steps });
  expect(body.errors).toMatchObject([{ field: 'steps[1].value' }]);
});
