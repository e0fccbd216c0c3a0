import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { sharedWorld } from '../support/world.js';

const world = sharedWorld();

test('only an admin makes users, one per address, and no key or password is stored', async () => {
  const user = await world.user({ password: 'a long passphrase' });
  expect((await user.raw('POST', '/users', { email: 'new@example.com' })).status).toBe(403);
  expect((await user.raw('PATCH', `/users/${user.id}`, { isAdmin: true })).status).toBe(403);
  expect((await user.raw('PATCH', '/me', { isAdmin: true })).status).toBe(400);
  const again = await world.admin.raw('POST', '/users', { email: ` ${user.email.toUpperCase()} ` });
  expect(again).toMatchObject({ status: 409, body: { code: 'email_taken' } });
  const dump = await world.dump();
  for (const secret of [user.apiKey, 'a long passphrase']) expect(dump).not.toContain(secret);
});

test('a profile has defaults, and can be saved back without changing the role', async () => {
  const user = await world.user();
  const me = await user.get('/me');
  expect(me).toMatchObject({ email: user.email, timezone: 'UTC', notifyOnErrors: true, notificationEmail: null });
  await user.patch('/me', { ...me, notifyOnErrors: false, isAdmin: true });
  expect(await user.get('/me')).toEqual({ ...me, notifyOnErrors: false });
});

test.each(['Europe/Berlin', 'Europe/Kyiv', 'Asia/Kolkata', 'America/Port-au-Prince', 'US/Eastern', 'UTC', 'CET'])(
  '%s is taken in any letter case',
  async (zone) => {
    for (const timezone of [zone.toLowerCase(), ` ${zone.toUpperCase()} `])
      expect((await world.admin.patch('/me', { timezone })).timezone).toBe(zone);
  },
);

test.each(['Mars/Olympus', '+02:00', '', 'BST', 'ist'])('"%s" is no time zone', async (timezone) => {
  expect((await world.admin.raw('PATCH', '/me', { timezone })).body.errors).toMatchObject([{ field: 'timezone' }]);
});

test('a further key is shown once, and works until it is revoked', async () => {
  const user = await world.user();
  const { id, apiKey } = await user.post('/me/keys', { name: 'CI' });
  const second = new Client(() => world.origin, apiKey);
  expect((await second.get('/me')).id).toBe(user.id);
  expect((await user.raw('GET', '/me/keys')).text).not.toContain(apiKey);
  await user.delete(`/me/keys/${id}`);
  expect((await second.raw('GET', '/me')).status).toBe(401);
});
