import { expect, test } from 'vitest';
import { httpStep, reply, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const TOKEN = '12345:AAs3cret-x_yz';

test.each([
  ['/bot{secret}', { type: 'path', value: TOKEN }, '/sendMessage', `/bot${TOKEN}/sendMessage`],
  ['/k/{secret}', { type: 'path', value: 's3cret ?#$&' }, '/x', '/k/s3cret%20%3F%23%24%26/x'],
  ['/k/s3cret', { type: 'path', value: 's3cret' }, '/x', '/k/s3cret/x'],
  [`/bot${TOKEN}/`, undefined, '/sendMessage', `/bot${TOKEN}/sendMessage`],
  ['/rest/1/s3cretabcdefgh12/', { type: 'none' }, '/crm.lead.add', '/rest/1/s3cretabcdefgh12/crm.lead.add'],
  ['/services/T01/B02/s3cretABCDEF', undefined, '/', '/services/T01/B02/s3cretABCDEF'],
])('the secret of %s is sent, and shown nowhere', async (base, auth, url, sent) => {
  const user = await world.user();
  const route = world.partner.route((call, to) => reply(404, `No ${call.url.pathname}`)(call, to));
  const made = await user.post('/connections', { name: 'Chat', baseUrl: route.url + base, auth, check: { url } });
  await user.patch(`/connections/${made.id}`, { baseUrl: made.baseUrl, auth: made.auth });
  const execution = await (await user.bundle({ steps: [httpStep('a', url, { connectionId: made.id })] })).run();
  expect(route.calls.map((call) => call.url.pathname)).toEqual(Array(3).fill(route.path + sent));
  expect(execution.attempts[0].request.url).toContain('********');
  expect(JSON.stringify([made, execution]) + (await world.dump())).not.toContain('s3cret');
});

test.each([
  ['https://a.example/bot', { type: 'path', value: TOKEN }, 'baseUrl'],
  ['https://{secret}.example/', { type: 'path', value: TOKEN }, 'baseUrl'],
  ['https://a.example/{secret}', { type: 'none' }, 'auth.type'],
])('%s with %j is refused', async (baseUrl, auth, field) => {
  const { body } = await (await world.user()).raw('POST', '/connections', { name: 'Chat', baseUrl, auth });
  expect(body.errors).toMatchObject([{ field }]);
});
