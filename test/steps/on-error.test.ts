import { expect, test } from 'vitest';
import { deadUrl, hang, HOUR, httpStep, reply, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const optional = (url, more = {}) => ({ ...httpStep('optional', url, more), onError: 'continue' });
const keysOf = ({ attempts }) => attempts.map(({ stepKey }) => stepKey);

test('the next step reads the error; the execution fails, is reported, and its resend repeats only that step', async () => {
  const [me, flaky, next] = [
    await world.user(),
    world.partner.route(reply(409, { message: 'exists' })),
    world.partner.route(),
  ];
  const json = { why: '{{ steps.optional.error.message }}', status: '{{ steps.optional.status }}' };
  const steps = [optional(flaky.url), httpStep('next', next.url, { json })];
  const bundle = await me.bundle({ steps });
  const run = await bundle.run();
  expect([run.status, run.error.stepKey, next.calls[0].json]).toEqual([
    'failed',
    'optional',
    { why: 'exists', status: 409 },
  ]);

  await world.advance(HOUR);
  expect((await me.get('/notifications')).items[0].bundles).toMatchObject([{ errors: 1 }]);

  flaky.handler = reply(200);
  await bundle.edit({ steps: [...steps, httpStep('added', next.url)] });
  await me.post(`/executions/${run.id}/resend`);
  const cured = await me.settled(run.id, 3);
  expect([cured.status, cured.error, keysOf(cured)]).toEqual(['succeeded', null, ['optional', 'next', 'optional']]);
});

test('it earns its point and is no success, even if a filter ends it', async () => {
  const steps = [optional(await deadUrl()), { key: 'no', type: 'filter', when: 'false' }];
  const bundle = await (await world.user()).bundle({ steps });
  expect([(await bundle.run()).status, (await bundle.run()).status]).toEqual(['failed', 'failed']);
  expect((await bundle.read()).penaltyPoints).toBe(2);
});

test('a timeout goes on only when its series has ended', async () => {
  const [me, next] = [await world.user(), world.partner.route()];
  const steps = [optional(world.partner.route(hang).url, { timeoutMs: 100 }), httpStep('next', next.url)];
  let run = await (await me.bundle({ steps })).run();
  for (let attempts = 2; attempts <= 6; attempts++) {
    expect([run.status, next.calls.length]).toEqual(['retrying', 0]);
    await world.setTime(run.nextResendAt);
    run = await me.settled(run.id, attempts);
  }
  expect([run.status, run.error.type, next.calls.length]).toEqual(['failed', 'timeout', 1]);
});

test("a later step's automatic resend does not repeat it", async () => {
  const [me, flaky, slow] = [await world.user(), world.partner.route(reply(500)), world.partner.route(hang)];
  const run = await (
    await me.bundle({ steps: [optional(flaky.url), httpStep('slow', slow.url, { timeoutMs: 300 })] })
  ).run();
  slow.handler = reply(200);
  await world.setTime(run.nextResendAt);
  const ended = await me.settled(run.id, 3);
  expect([ended.status, ended.error.stepKey, keysOf(ended)]).toEqual([
    'failed',
    'optional',
    ['optional', 'slow', 'slow'],
  ]);
});
