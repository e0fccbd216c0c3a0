import { expect, test } from 'vitest';
import { PASSWORD, sharedBrowser } from './browser.js';

const visit = sharedBrowser();

test('signing in by keyboard keeps the address that was asked for, and signing out ends the session', async () => {
  const { me, page } = await visit({ signedIn: false });
  await page.goto('/journal?status=failed');
  await page.getByLabel('E-mail address').fill(me.email.toUpperCase());
  await page.keyboard.press('Tab');
  await page.keyboard.type('not the password\n');
  await page.getByText('The e-mail address or the password is wrong.').waitFor();

  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
  expect(page.url()).toMatch(/\/journal\?status=failed$/);

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  expect((await page.request.get('/api/me')).status()).toBe(401);
});

test('a one-time link sets the password and signs in', async () => {
  const { world, me, page } = await visit({ signedIn: false, profile: { password: null } });
  await page.goto((await world.admin.post(`/users/${me.id}/password-link`)).url);
  await page.getByLabel('New password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Save and sign in' }).click();
  await page.getByText(me.email).waitFor();
  expect((await me.get('/me')).hasPassword).toBe(true);
});
