import { expect, test } from 'vitest';
import { newPartner } from '../support/partner.js';
import { httpStep, reply, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const secret = "{{ s3cr'et~ }}";
const basic = `Basic ${btoa(`ann:${secret}`)}`;
const connect = (user, baseUrl, auth, check?) => user.post('/connections', { name: 'CRM', baseUrl, auth, check });

test.each([
  [{ type: 'bearer', token: secret }, (call) => call.headers.authorization, `Bearer ${secret}`],
  [{ type: 'basic', username: 'ann', password: `${secret}\n` }, (call) => call.headers.authorization, basic],
  [{ type: 'header', name: 'X-Pass', value: secret }, (call) => call.headers['x-pass'], secret],
  [{ type: 'query', name: 'pass', value: secret }, (call) => call.url.searchParams.get('pass'), secret],
])('%j is sent, hidden when echoed, and kept when its mask is saved', async (auth, read, sent) => {
  const user = await world.user();
  const route = world.partner.route((call, to) => reply(401, `Bad ${read(call)} ${call.url.search}`)(call, to));
  const made = await connect(user, `${route.url}/v1/`, auth, { url: '/me' });
  expect(made).toMatchObject({ status: 'error', error: { type: 'partner', message: expect.stringMatching(/^Bad /) } });
  expect(JSON.stringify(made) + (await world.dump())).not.toContain('s3cr');

  route.handler = reply(200, {});
  expect(await user.patch(`/connections/${made.id}`, { auth: made.auth })).toMatchObject({ status: 'ok', error: null });
  expect(route.calls.map(read)).toEqual([sent, sent]);
  expect(route.calls[0].url.pathname).toBe(`${route.path}/v1/me`);
});

test('credentials go to the origin of baseUrl alone', async () => {
  const [user, other] = [await world.user(), await newPartner()];
  const away = other.route();
  const home = world.partner.route(reply(307, '', { location: away.url }));
  const { id: connectionId } = await connect(user, home.url, { type: 'header', name: 'X-Pass', value: secret });
  const steps = [httpStep('a', '/x', { connectionId }), httpStep('b', away.url, { connectionId })];
  await (await user.bundle({ steps })).run();
  expect([...home.calls, ...away.calls].map(({ headers }) => headers['x-pass'])).toEqual([
    secret,
    undefined,
    undefined,
  ]);
});

test('a connection is its owner’s alone, and cannot be deleted while it is used', async () => {
  const [user, stranger] = [await world.user(), await world.user()];
  const { id, status } = await connect(user, world.partner.origin, { type: 'bearer', token: secret });
  expect(status).toBe('unchecked');
  const steps = [httpStep('a', '/x', { connectionId: id })];
  expect((await stranger.raw('GET', `/connections/${id}`)).status).toBe(404);
  expect((await stranger.raw('POST', '/bundles', { name: 'B', trigger: { type: 'webhook' }, steps })).status).toBe(400);
  const bundle = await user.bundle({ steps });
  expect(await user.raw('DELETE', `/connections/${id}`)).toMatchObject({ status: 409, body: { code: 'in_use' } });
  await user.delete(bundle.path);
  expect((await user.raw('DELETE', `/connections/${id}`)).status).toBe(204);
});
