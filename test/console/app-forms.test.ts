import { expect, test } from 'vitest';
import { EditorPage } from '../support/editor.js';
import { OAuthServer } from '../support/oauth-server.js';
import { httpStep, reply } from '../support/world.js';
import { sharedBrowser } from './browser.js';
import { fill } from './connection-form.js';
import { DESK, deskService, shopFile } from './desk-app.js';
import { choose, pickByName } from './field-support.js';
import { box, press } from './locators.js';

const visit = sharedBrowser();
const option = (page, name) => page.getByRole('listbox').getByRole('option', { name, exact: true });
const list = (form, name) => form.getByRole('combobox', { name, exact: true });
const saved = (me, page) => me.get(new URL(page.url()).pathname);

test('an account is connected inside the draft, and gives an action its choices and fields', async () => {
  const { world, me, page } = await visit();
  const desk = deskService(world.partner);
  await me.post('/apps', { manifest: DESK });
  const editor = await new EditorPage(page).open();
  const form = await editor.chooseTrigger('List desk tickets');
  await form.getByText('once for each new item').waitFor();

  await press(form, 'New connection');
  await fill(page.getByRole('dialog'), { Site: desk.url, Token: 'dk-wrong' });
  await press(page, 'Save and check');
  await form.getByText('Unknown token').waitFor();
  await press(form, 'Edit the connection');
  await fill(page.getByRole('dialog'), { Token: 'dk-right' });
  await press(page, 'Save and check');
  await form.getByText('Working', { exact: true }).waitFor();

  await editor.addStep('Find a desk ticket');
  await form.getByText('This shows once the step is complete. Give an e-mail or a phone.').waitFor();
  expect(await form.getByRole('alert').count()).toBe(0);
  await box(form, 'Note').fill('Neither');
  await form.getByRole('alert').getByText('Give an e-mail or a phone.').waitFor();
  await editor.act('findTicket', 'Remove');

  const teams = desk.answers['/teams'];
  desk.answers['/teams'] = reply(503, 'Back soon');
  await editor.addStep('Open a desk ticket');
  await form.getByText('Fill in Team first.').waitFor();
  await form.getByText('Back soon').waitFor();
  desk.answers['/teams'] = teams;
  await press(form, 'Try again');
  await list(form, 'Team').click();
  await page.getByPlaceholder('Search, or type a value').and(page.locator(':focus')).fill('supp');
  await option(page, '<b>Support</b>').click();

  await list(form, 'Agents').click();
  await option(page, 'Ann').click();
  await page.getByPlaceholder('Search, or type a value').fill('zo');
  await option(page, 'Zoe').click();
  await page.keyboard.press('Escape');
  await form.getByText('Ann, Zoe').waitFor();

  await pickByName(form, 'Subject', 'Ticket number');
  await choose(form, 'Urgent', 'Yes');
  await box(form, 'Tags 1').fill('a, b');
  await press(form, 'Add a value');
  await box(form, 'Tags 2').fill('c');
  await box(form, 'Order number').fill('A-1');
  await editor.save();

  const { trigger, steps } = await saved(me, page);
  expect(steps[0].connectionId).toBe(trigger.connectionId);
  expect(steps[0].input).toEqual({
    subject: '{{ trigger.body.id }}',
    team: '2',
    agents: ['a', 'z'],
    urgent: 'true',
    tags: ['a, b', 'c'],
    custom: { 'order.no': 'A-1' },
  });
  expect(desk.calls.filter(({ url }) => url.pathname.endsWith('/teams'))).toHaveLength(2);
});

test("an imported action's parameters and body are fields, and an emptied list is not sent", async () => {
  const { world, me, page } = await visit();
  const shop = world.partner.route();
  await me.post('/apps/import', shopFile(shop.url));
  const editor = await new EditorPage(page).open();
  const form = await editor.addStep('Add a shop note');
  await box(form, 'id').fill('5');
  await box(form, 'page.size').fill('10');
  await box(form, 'text').fill('Hello');
  for (const name of ['extra24', 'lines']) {
    await form.getByRole('combobox', { name: /^Add a field/ }).click();
    await option(page, name).click();
  }
  await box(form, 'extra24').fill('More');
  await press(form, 'Add an item');
  await press(form, 'Remove item 1');
  await editor.save();
  expect((await saved(me, page)).steps[0].input).toEqual({
    path: { id: '5' },
    query: { 'page.size': '10' },
    body: { text: 'Hello', extra24: 'More' },
  });
});

test('OAuth access is allowed in another tab, while the draft stays open', async () => {
  const { world, me, page } = await visit();
  const oauth = new OAuthServer(world.partner);
  const { id } = await me.post('/connections', { name: 'Shop', baseUrl: world.partner.origin, auth: oauth.auth() });
  const bundle = await me.bundle({ steps: [httpStep('call', '/orders', { connectionId: id })] }, { start: false });
  const { form } = await new EditorPage(page).open(bundle, '?step=call');
  await press(form, 'Allow access');
  await form.getByText('Working', { exact: true }).waitFor();
});
