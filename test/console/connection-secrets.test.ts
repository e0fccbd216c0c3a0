import { expect, test } from 'vitest';
import { reply } from '../support/world.js';
import { sharedBrowser } from './browser.js';
import { fill, save } from './connection-form.js';
import { press } from './locators.js';

const visit = sharedBrowser();

test('a session login and a named secret are typed in, and outlive an edit', async () => {
  const { world, page } = await visit();
  const login = world.partner.route(reply(200, { token: 'session-1' }));
  const service = world.partner.route();
  await page.goto('/connections');
  await press(page, 'New connection');
  await page.getByLabel('Sign-in').selectOption('Session login');
  await press(page, 'Add a secret');
  await fill(page, {
    Name: 'Panel',
    Address: service.url,
    'Sign-in URL': login.url,
    'User name': 'ann',
    Password: 'her password',
    'Token in the answer': 'body.token',
    'Name of secret 1': 'shop-key',
    'Value of secret 1': 'k3y-of-the-shop',
    'Check request': '/me?k={{ connection.shopKey }}',
  });
  await press(page, 'Save and check');
  await page.getByText(/^“shop-key” must have a name/).waitFor();
  await fill(page, { 'Name of secret 1': 'shopKey' });
  await save(page);
  await page.getByRole('heading', { name: 'The check passed' }).waitFor();

  await press(page, 'Edit');
  expect(await page.getByLabel('Value of secret 1').inputValue()).toBe('********');
  await save(page);
  expect(login.calls.map(({ json }) => json)).toEqual([{ username: 'ann', password: 'her password' }]);
  const sent = service.calls.map(({ url, headers }) => `${url.search} ${headers.authorization}`);
  expect(sent).toEqual(Array(2).fill('?k=k3y-of-the-shop Bearer session-1'));
});
