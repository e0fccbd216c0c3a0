import { expect, test } from 'vitest';
import { httpStep } from '../support/client.js';
import { EditorPage } from '../support/editor.js';
import { PASSWORD, sharedBrowser } from './browser.js';
import { box } from './locators.js';

const visit = sharedBrowser();

const value = (key, expression = '1') => ({ key, type: 'transform', value: expression });
const STEPS = [
  value('one'),
  {
    key: 'size',
    type: 'branch',
    paths: [
      { key: 'large', when: 'trigger.body.total > 100', steps: [value('two', 'steps.one.body')] },
      { key: 'other', steps: [] },
    ],
  },
  { key: 'loop', type: 'forEach', items: '[1]', steps: [] },
];

test('steps are moved by dragging, by keys and on a phone, and every change is undone', async () => {
  const { me, page } = await visit();
  const bundle = await me.bundle({ steps: STEPS });
  await page.setViewportSize({ width: 1280, height: 1000 });
  const editor = await new EditorPage(page).open(bundle);
  const shows = (...steps) => expect.poll(() => editor.outline(), { timeout: 20_000 }).toEqual(steps);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await editor.step('one').dragTo(editor.gap({ inPath: 'size/other' }));
  await shows('size', 'size/large/two', 'size/other/one', 'loop');
  await editor.step('two').getByText('Uses “One”, whose result is not there').waitFor();
  await editor.step('two').dragTo(editor.gap());
  await shows('size', 'size/other/one', 'loop', 'two');

  await press('Alt+ArrowUp');
  await shows('size', 'size/other/one', 'loop', 'loop/two');
  await press('Control+x', 'ArrowUp', 'ArrowUp', 'Enter');
  await shows('size', 'size/other/one', 'two', 'loop');
  await press('Control+d', 'ArrowUp', 'ArrowUp', 'Delete');
  await shows('size', 'size/other/one', 'two2', 'loop');
  await press(...Array(6).fill('Control+z'));
  await shows('one', 'size', 'size/large/two', 'loop');
  expect(await page.getByText('Unsaved changes').count()).toBe(0);
  await press('Control+Shift+z', 'Control+z');

  await editor.openStep('size');
  await editor.button('Remove path 1').click();
  await shows('one', 'size', 'loop');
  await editor.button('Undo').click();
  await shows('one', 'size', 'size/large/two', 'loop');

  await page.clock.setFixedTime(Date.now());
  await editor.gap({ after: 'trigger' }).press('Enter');
  await page.getByRole('dialog').getByRole('combobox').fill('work out');
  await press('Enter');
  const title = box(editor.form, 'Title of the step');
  await title.pressSequentially('Tax');
  await press('Control+z');
  expect(await title.inputValue()).toBe('');
  await press('Control+y');
  await editor.step('value').getByText('To fill in: Value').waitFor();
  await editor.button('Save').click();
  await editor.step('value').getByText('“Value” is required.').waitFor();
  await box(editor.form, 'Value').fill('2');

  await page.setViewportSize({ width: 390, height: 800 });
  await editor.button('Done').waitFor();
  expect(await editor.form.boundingBox()).toMatchObject({ x: 0, y: 0, width: 390, height: 800 });
  await editor.button('Done').click();
  await editor.act('value', 'Move to…');
  await editor.button('Move it to the start of “Other”').click();
  await editor.step('value').getByText('Tax').waitFor();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  await editor.save();
  expect((await bundle.read()).steps[1].paths[1].steps).toMatchObject([{ key: 'value', title: 'Tax', value: '2' }]);
});

test('a step that cannot stand in a loop says so until it is moved out', async () => {
  const { me, page } = await visit();
  const editor = await new EditorPage(page).open(await me.bundle({ steps: STEPS.slice(2) }));
  await editor.addStep('Answer the sender', { inLoop: 'loop' });
  const hint = editor.step('answer').getByText('cannot stand inside a loop');
  await hint.waitFor();
  await editor.act('answer', 'Move down');
  await hint.waitFor({ state: 'detached' });
});

test('a draft outlasts a reload and an ended sign-in, without its typed secret, and meets a newer save', async () => {
  const { world, me, page } = await visit();
  const crm = world.partner.route();
  const bundle = await me.bundle({ steps: [httpStep('send', crm.url, { headers: { 'X-Api-Key': 'old-key' } })] });
  page.on('dialog', (dialog) => dialog.accept());
  const editor = await new EditorPage(page).open(bundle, '?step=send');
  const secret = box(editor.form, 'Value of header 1');
  await box(editor.form, 'Title of the step').fill('Tell the CRM');
  await secret.fill('new-key');

  await bundle.edit({ policy: { concurrency: 3 } });
  await page.reload();
  await page.getByText('Your unsaved changes are back.').waitFor();
  expect(await page.evaluate('JSON.stringify([sessionStorage, localStorage])')).not.toMatch(/new-key|old-key/);
  await editor.button('Save').click();
  await editor.step('send').getByText('type the secret again').waitFor();

  await secret.fill('new-key');
  await box(page, 'Bundle name').fill('Leads');
  await page.context().clearCookies();
  // Any request can be the one that finds the sign-in ended.
  await page.getByLabel('E-mail address').fill(me.email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await editor.step('send').getByText('type the secret again').waitFor();
  await secret.fill('new-key');

  await editor.button('Save').click();
  await editor.button('Combine in the editor').click();
  await editor.button('Undo').click();
  await editor.button('Save').click();
  await editor.button('Combine in the editor').click();
  await editor.save();
  expect(await bundle.read()).toMatchObject({
    name: 'Leads',
    policy: { concurrency: 3 },
    steps: [{ title: 'Tell the CRM' }],
  });
  await bundle.run();
  expect(crm.calls[0].headers['x-api-key']).toBe('new-key');
  await expect
    .poll(() => page.evaluate('JSON.stringify(sessionStorage)'), { timeout: 20_000 })
    .not.toContain('Tell the CRM');
});

test('a prepared draft opens, a failed save covers nothing, and a double click creates one bundle', async () => {
  const { me, page } = await visit();
  await page.goto('/bundles/new');
  await page.evaluate((draft) => history.replaceState({ ...history.state, usr: { draft } }, ''), { steps: STEPS });
  await page.reload();
  const editor = new EditorPage(page);
  await editor.step('two').waitFor();

  await page.route('/api/bundles', (route) => route.abort(), { times: 1 });
  await editor.button('Save').click();
  await page.getByRole('alert').getByText('The bundle was not saved').waitFor();
  await editor.button('Save').click({ trial: true });
  await editor.button('Save').evaluate((save) => [save.click(), save.click()]);
  await page.waitForURL(/[\da-f-]{36}$/);
  expect((await me.get('/bundles')).items).toMatchObject([{ name: 'When a webhook arrives → Repeat for each item' }]);
});

test("one search finds an app's event and action, which show with their app and with what they still need", async () => {
  const { world, me, page } = await visit();
  const desk = world.partner.route();
  const input = { subject: { required: true, label: 'Subject' } };
  const action = { label: 'Raise a ticket', input, request: { method: 'POST', url: desk.url, json: '{{ input }}' } };
  const event = {
    label: 'A ticket is raised',
    id: 'item.id',
    poll: { request: { url: desk.url }, order: 'oldestFirst' },
  };
  const manifest = { name: 'Zebradesk', actions: { raiseTicket: action }, events: { raised: event } };
  const { id: app } = await me.post('/apps', { manifest });
  const editor = await new EditorPage(page).open();

  await editor.chooseTrigger('A ticket is raised');
  await editor.step('trigger').getByText('Zebradesk').waitFor();
  await editor.addStep('Raise a ticket');
  await editor.step('raiseTicket').getByText('To fill in: Subject').waitFor();
  await editor.gap().click();
  await page.getByRole('dialog').getByRole('combobox').fill('zebra');
  await page.getByRole('option', { name: 'Zebradesk' }).click();
  await page.getByRole('combobox', { name: 'Search in Zebradesk' }).waitFor();
  await page.getByRole('option', { name: 'Raise a ticket', exact: true }).click();
  await editor.step('raiseTicket2').getByRole('button', { name: 'Raise a ticket 2 Zebradesk' }).waitFor();

  await editor.gap().click();
  await page.getByRole('dialog').getByRole('combobox').fill(`curl -X DELETE ${desk.url}?shopkey=hunter2`);
  await page.getByRole('group', { name: 'From the curl command' }).getByRole('option').click();

  await editor.button('Show as JSON').click();
  const [connection] = (await me.get('/connections')).items;
  expect(connection.auth).toEqual({ type: 'query', name: 'shopkey', value: '********' });
  expect(await box(page, 'The bundle as JSON').inputValue()).not.toContain('hunter2');
  const { trigger, steps } = JSON.parse(await box(page, 'The bundle as JSON').inputValue());
  expect(trigger).toMatchObject({ type: 'app', app, event: 'raised' });
  expect(steps).toMatchObject([
    ...Array(2).fill({ type: 'action', app, action: 'raiseTicket' }),
    { request: { method: 'DELETE', url: desk.url, connectionId: connection.id } },
  ]);
});
