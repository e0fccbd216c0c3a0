import { expect, test } from 'vitest';
import { apiTrigger, httpStep, reply, sharedWorld } from '../support/world.js';
import { hmac, hookIn, JSON_TYPE, refusalsOf } from './webhook-support.js';

const world = sharedWorld();
const MARKUP = '<script>alert(1)</script>';
const tokenOf = (url) => url.split('/').pop();

function expectInert(headers) {
  expect(headers.get('content-type')).toBe('text/plain; charset=utf-8');
  expect(headers.get('x-content-type-options')).toBe('nosniff');
}

test.each(['GET', 'HEAD'])('%s answers 200 without a signature and starts nothing', async (method) => {
  const challenge = { type: 'meta', verifyToken: 'verify-me' };
  const { bundle } = await hookIn(world, { challenge, signature: { type: 'github', secret: 'shared' } });
  expect((await fetch(bundle.webhookUrl, { method })).status).toBe(200);
  expect((await fetch(`${bundle.webhookUrl}x`, { method })).status).toBe(404);
  expect([await bundle.executions(), await refusalsOf(bundle)]).toEqual([[], []]);
});

test("Slack's challenge is echoed once its signature is good, also by a stopped bundle", async () => {
  const trigger = { challenge: 'Slack', signature: { type: 'slack', secret: 'signing' } };
  const { bundle } = await hookIn(world, trigger, { start: false });
  const time = `${world.clock.now().getTime() / 1000}`;
  const send = (body, secret = 'signing') =>
    bundle.post(body, {
      'x-slack-request-timestamp': time,
      'x-slack-signature': `v0=${hmac(secret, `v0:${time}:${body}`)}`,
    });
  const question = JSON.stringify({ type: 'url_verification', challenge: MARKUP });
  const echo = await send(question);
  expect(echo).toMatchObject({ status: 200, text: MARKUP });
  expectInert(echo.headers);
  expect((await send(question, 'wrong')).status).toBe(401);
  expect((await send('{"type":"url_verification"}')).status).toBe(400);
  expect(await bundle.executions()).toEqual([]);
  expect((await send('{"type":"event_callback","challenge":"x"}')).body).toHaveProperty('executionId');
});

test("Meta's challenge is echoed for the verify token alone", async () => {
  const { bundle } = await hookIn(world, { challenge: { type: 'meta', verifyToken: 12345 } });
  const ask = (token, mode = 'subscribe') =>
    fetch(
      `${bundle.webhookUrl}?hub.mode=${mode}&hub.verify_token=${token}&hub.challenge=${encodeURIComponent(MARKUP)}`,
    );
  const echo = await ask('12345');
  expect(await echo.text()).toBe(MARKUP);
  expectInert(echo.headers);
  expect([await ask('1234'), await ask(''), await ask('12345', 'x')].map(({ status }) => status)).toEqual([
    403, 403, 400,
  ]);
  expect(await bundle.executions()).toEqual([]);
  expect(await refusalsOf(bundle)).toMatchObject([{ cause: 'bad_challenge', count: 3 }]);
});

test('without a challenge on the trigger, nothing is echoed', async () => {
  const { bundle } = await hookIn(world);
  expect((await bundle.run({ type: 'url_verification', challenge: 'x' })).status).toBe('succeeded');
  expect(await (await fetch(`${bundle.webhookUrl}?hub.mode=subscribe&hub.challenge=4711`)).text()).not.toContain(
    '4711',
  );
});

test('rotating replaces the URL at once, for the owner of a webhook bundle', async () => {
  const { user, bundle } = await hookIn(world);
  await bundle.send();
  expect((await (await world.user()).raw('POST', `${bundle.path}/rotate-url`)).status).toBe(404);
  const { webhookUrl } = await user.post(`${bundle.path}/rotate-url`);
  expect((await bundle.post('{}')).status).toBe(404);
  expect((await fetch(bundle.webhookUrl)).status).toBe(404);
  expect((await fetch(webhookUrl, { method: 'POST' })).status).toBe(200);
  expect(await bundle.read()).toMatchObject({ webhookUrl, status: 'running', version: 1 });
  expect((await bundle.history())[0].type).toBe('url_rotated');
  const polled = await user.bundle({ trigger: apiTrigger(world.partner.route().url), steps: [] }, { start: false });
  expect((await user.raw('POST', `${polled.path}/rotate-url`)).body.code).toBe('not_webhook');
});

test("the URL's token stays out of the event, wherever the request repeats it", async () => {
  const { user, bundle } = await hookIn(world);
  const url = bundle.webhookUrl;
  const headers = { ...JSON_TYPE, 'x-original-uri': new URL(url).pathname };
  const { body } = await bundle.post(JSON.stringify({ hooks: [{ url }] }), headers, `?to=${encodeURIComponent(url)}`);
  const { trigger } = await user.settled(body.executionId);
  expect(trigger.headers['x-original-uri']).toBe('/hooks/********');
  expect(JSON.stringify([trigger, await world.dump(), world.logLines])).not.toContain(tokenOf(url));
});

test("an event's credentials can be mapped, also in a resend, and are neither shown nor stored in the clear", async () => {
  const user = await world.user();
  const route = world.partner.route(reply(400));
  const json = {
    a: '{{ trigger.headers.authorization }}',
    b: '{{ trigger.headers.cookie }}',
    c: '{{ trigger.body.auth.access_token }}',
    d: '{{ trigger.query.api_key }}',
  };
  const bundle = await user.bundle({ steps: [httpStep('pass', route.url, { json })] });
  const sent = { a: 'Bearer hidden-one', b: 'sid=hidden-two', c: 'hidden-three', d: 'hidden-four' };
  const headers = { ...JSON_TYPE, authorization: sent.a, cookie: sent.b };
  const { body } = await bundle.post(JSON.stringify({ auth: { access_token: sent.c } }), headers, `?api_key=${sent.d}`);
  expect((await user.settled(body.executionId)).status).toBe('failed');
  route.handler = reply(200);
  await user.post(`/executions/${body.executionId}/resend`);
  const execution = await user.settled(body.executionId, 2);
  expect(route.calls.map((call) => call.json)).toEqual([sent, sent]);
  expect(execution.trigger.headers).toMatchObject({ authorization: '********', cookie: '********' });
  expect(JSON.stringify([execution, await world.dump(), world.logLines])).not.toContain('hidden-');
});
