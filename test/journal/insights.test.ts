import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { apiTrigger, HOUR, httpStep, reply, sharedWorld, until } from '../support/world.js';

const world = sharedWorld();
const refusing = () =>
  world.partner.route((call, to) => reply(call.json.say ? 400 : 200, { message: call.json.say })(call, to));
const sending = (url, key = 'send') => httpStep(key, url, { json: '{{ trigger.body }}' });

test('errors are grouped by cause, and a group can be re-sent exactly', async () => {
  const [me, target] = [await world.user(), refusing()];
  const bundle = await me.bundle({ steps: [sending(target.url)] });
  const messages = [
    'No order 17 for a@b.example',
    'No order 9c2f-11 for c@d.example',
    'No order 12345 for e@f.example',
    'Code 404',
    'Code 500',
    '',
  ];
  for (const say of messages) await bundle.run({ say });
  const { items } = await me.get('/executions/errors');
  expect(items.map(({ count }) => count)).toEqual([3, 1, 1]);

  target.handler = reply(200);
  const { bundleId, stepKey, errorType, cause } = items[0];
  expect((await me.post('/resends', { filter: { bundleId, stepKey, errorType, cause } })).total).toBe(3);
  await until(async () => (await bundle.executions('status=succeeded')).length === 4);
});

test('a group says what would resend it automatically, and that its bundle is stopped', async () => {
  const me = await world.user();
  const { url } = world.partner.route((call, to) => reply(call.json.status)(call, to));
  const bundle = await me.bundle({ steps: [sending(url)] });
  for (const status of [503, 503, 503, 429, 429, 400]) await bundle.run({ status });
  await bundle.stop();
  expect((await me.get('/executions/errors')).items).toMatchObject([
    { count: 3, resendReason: '5xx', isBundleStopped: true },
    { count: 2, resendReason: '429' },
    { count: 1, resendReason: null },
  ]);
  expect(await me.get('/resends/preview')).toEqual({ total: 6, overtaken: 0, inStoppedBundles: 6 });
});

test('a group counts the failures that a resend would refuse, and those that were replayed', async () => {
  const [me, target] = [await world.user(), world.partner.route(reply(400))];
  const bundle = await me.bundle({ steps: [sending(target.url)] });
  const groups = async () => (await me.get('/executions/errors')).items;
  const [first] = [await bundle.run(), await bundle.run()];
  await bundle.edit({ steps: [{ key: 'only', type: 'filter', when: 'true' }, sending(target.url)] });
  await bundle.run();
  expect(await groups()).toMatchObject([{ count: 3, stranded: 2, replayed: 0 }]);

  await bundle.edit({ steps: [] });
  await me.post(`/executions/${first.id}/replay`);
  expect(await groups()).toMatchObject([{ count: 3, stranded: 3, replayed: 1 }]);
});

test("in the CSV users' text stays text, secrets stay masked, and times are in the profile's zone", async () => {
  const me = await world.user({ timezone: 'Asia/Tokyo' });
  const bundle = await me.bundle({ name: '=1+1', steps: [sending(refusing().url)] });
  await bundle.run({ say: '@SUM(A1),"x"\ny', password: 'hunter2-secret' });
  await Promise.all(Array.from({ length: 201 }, () => bundle.send()));
  const [failed, ...others] = parse((await me.raw('GET', '/executions/export?status=failed')).text, {
    columns: true,
    bom: true,
  });
  expect([failed.bundle, failed.error, failed.created, others]).toEqual([
    "'=1+1",
    `'@SUM(A1),"x"\ny`,
    '2031-03-03T22:05:00.000+09:00',
    [],
  ]);
  expect(JSON.parse(failed.event).body.password).toBe('********');
  expect(parse((await me.raw('GET', '/executions/export')).text, { columns: true, bom: true })).toHaveLength(202);
});

test('a draft is warned of the executions it would strand, and a resend says beforehand why not', async () => {
  const [me, { url }] = [await world.user(), refusing()];
  const bundle = await me.bundle({ steps: [sending(url)] });
  const [{ id }] = [await bundle.run({ say: 'no' }), await bundle.run({ say: 'no' })];
  const stranded = async (...steps) => (await me.post(`${bundle.path}/stranded`, { steps })).count;
  expect([
    await stranded(sending(url), sending(url, 'new')),
    await stranded(sending(url, 'new'), sending(url)),
  ]).toEqual([0, 2]);

  expect((await me.get(`/executions/${id}/resend`)).refusal).toBeNull();
  await bundle.edit({ steps: [] });
  expect((await me.get(`/executions/${id}/resend`)).refusal.code).toBe('step_moved');
});

test('the overview has the last success, the held events and each hour of the last day', async () => {
  const me = await world.user();
  const bundle = await me.bundle({ steps: [sending(refusing().url)] });
  const { finishedAt } = await bundle.run();
  await world.advance(HOUR);
  await bundle.run({ say: 'no' });
  await bundle.stop();
  await bundle.send();
  const [{ lastSuccessAt, held, successes, errors }] = (await me.get('/overview')).items;
  expect([lastSuccessAt, held, successes.length, successes.slice(-2), errors.slice(-2)]).toEqual([
    finishedAt,
    1,
    24,
    [1, 0],
    [0, 1],
  ]);
});

test("a list shows the start of each event's body, masked", async () => {
  const bundle = await (await world.user()).bundle({ steps: [] });
  await bundle.run({ order: 7, token: 'not-for-lists' });
  await bundle.run({ text: 'é'.repeat(5000) });
  const [long, short] = await bundle.executions();
  expect([short.preview, long.preview]).toEqual(['{"order":7,"token":"********"}', `{"text":"${'é'.repeat(151)}`]);
});

test('failed polls leave the groups once a good poll has fetched what they missed', async () => {
  const [me, source] = [await world.user(), world.partner.route(reply(400))];
  const bundle = await me.bundle({ trigger: apiTrigger(source.url), steps: [] });
  await world.idle();
  expect((await me.get('/executions/errors')).items).toMatchObject([{ isFailedPoll: true, count: 1 }]);
  source.handler = reply(200, { data: [] });
  await world.advance(HOUR);
  expect([(await me.get('/executions/errors')).items, (await me.get('/resends/preview')).total]).toEqual([[], 0]);
  await bundle.stop();
});
