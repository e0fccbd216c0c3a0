import { expect, test } from 'vitest';
import { reply } from '../support/partner.js';
import { sharedBrowser } from './browser.js';
import { box, button, card, press } from './locators.js';

const visit = sharedBrowser();

async function polled(world, me, handler, request = {}) {
  const shop = world.partner.route(handler);
  const trigger = { type: 'api', request: { url: shop.url, ...request }, items: 'body.data', firstPoll: 'run' };
  const bundle = await me.bundle({ trigger, steps: [] });
  await world.idle();
  return { shop, bundle, executions: await bundle.executions() };
}

test('a saved poll is tested with its typed secret, and its first item replaces a past execution as the sample', async () => {
  const { world, me, page } = await visit();
  const request = { headers: { authorization: 'Bearer typed-in-secret' } };
  const { shop, bundle } = await polled(world, me, reply(200, { data: [{ id: 1 }] }), request);
  shop.handler = reply(200, { data: [{ id: 2 }] });
  await page.goto(`${bundle.path}/edit?step=trigger`);
  await press(page, 'Test this request');
  expect(JSON.parse(await box(page, 'Sample event').inputValue())).toEqual({ id: 2 });
  expect(shop.calls.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill('Bearer typed-in-secret'));
  expect(await card(page, 'Trigger').textContent()).not.toContain('typed-in-secret');
});

test('a failed poll, which has no event, does not become the sample', async () => {
  const { world, me, page } = await visit();
  const { executions } = await polled(world, me, reply(500, 'Down'));
  await page.goto(`/journal/${executions[0].id}`);
  await page.getByRole('link', { name: 'Fix the trigger' }).click();
  expect(await box(page, 'Sample event').inputValue()).toBe('');
});

test("an event that the trigger's filter failed on is shown, and becomes the sample", async () => {
  const { me, page } = await visit();
  const bundle = await me.bundle({ trigger: { type: 'webhook', filter: 'trigger.body.total > 1' }, steps: [] });
  const { id } = await bundle.run({ total: 'many-of-them' });
  await page.goto(`/journal/${id}`);
  const link = await page.getByRole('link', { name: 'Fix the trigger' }).getAttribute('href');
  expect(link).toContain(`executionId=${id}`);
  expect(await page.getByRole('main').textContent()).toContain('many-of-them');

  await bundle.run({ total: 'more-of-them' });
  await page.goto('/journal');
  await button(page, 'Resend all 2').waitFor();
  expect(await page.getByRole('main').textContent()).not.toContain('failed poll');
});
