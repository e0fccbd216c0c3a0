import { expect, test } from 'vitest';
import { apiTrigger, httpStep, until } from '../support/client.js';
import { EditorPage } from '../support/editor.js';
import { reply } from '../support/partner.js';
import { sharedBrowser } from './browser.js';
import { addStep, pick, save } from './editor-support.js';
import { box, button, card } from './locators.js';

const visit = sharedBrowser();

test('a bundle is built step by step from a pasted event and a tested answer', async () => {
  const { world, me, page } = await visit();
  const shop = world.partner.route(reply(200, { lines: [{ 'item-no': 'A7' }] }));
  const editor = await new EditorPage(page).open();
  await box(page, 'Bundle name').fill('Orders');
  await box(page, 'Sample event').fill('{"order id": 9007199254740993}');

  const call = await addStep(page, 'Call a service', 'call');
  await box(call, 'URL').fill(`${shop.url}//lines`);
  for (let left = '/lines'.length; left > 0; left--) await page.keyboard.press('ArrowLeft');
  await pick(call, 'URL', 'trigger.body.`order id` 9007199254740993');
  await call.getByRole('group', { name: 'Preview' }).getByText(`${shop.url}/9007199254740993/lines`).waitFor();
  expect(shop.calls).toEqual([]);
  await button(call, 'Test this step').click();
  await call.getByText('The test worked').waitFor();

  await addStep(page, 'Filter', 'filter');
  const loop = await addStep(page, 'Repeat for each item', 'loop');
  await pick(loop, 'List', 'steps.call.body.lines A list of 1 item');
  const value = await editor.addStep('Work out a value', { inLoop: 'loop' });
  await pick(value, 'Value', 'item.`item-no` A7');
  await editor.act('value', 'Duplicate');
  await editor.act('value2', 'Move up');
  await editor.rename('call', 'find order');
  await editor.act('filter', 'Remove');
  await save(page);

  const [{ steps }] = (await me.get('/bundles')).items;
  expect(steps).toMatchObject([
    { key: 'find_order', request: { url: `${shop.url}/{{ trigger.body.\`order id\` }}/lines` } },
    { items: 'steps.find_order.body.lines', steps: [{ key: 'value2', value: 'item.`item-no`' }, { key: 'value' }] },
  ]);
  expect(shop.calls).toHaveLength(1);
});

test('an edit keeps types, big integers, secrets and all that it did not touch', async () => {
  const { world, me, page } = await visit();
  const crm = world.partner.route();
  const json = { count: 5, zip: '10115', id: 'BIG', none: null };
  const step = httpStep('send', crm.url, {
    json,
    query: { tag: ['a', 'b'] },
    headers: { authorization: 'Bearer hush-hush' },
  });
  const bundle = await me.bundle({ steps: [] });
  await me.patch(bundle.path, JSON.stringify({ steps: [step] }).replace('"BIG"', '9007199254740993'));

  await page.goto(`${bundle.path}/edit?step=send`);
  await box(page, 'Value of field 1').fill('6');
  await button(page, 'Show as JSON').click();
  const text = box(page, 'The bundle as JSON');
  await text.fill((await text.inputValue()).replace('10115', '10117'));
  await save(page);

  await bundle.run();
  expect(crm.calls[0].text).toBe('{"count":6,"zip":"10117","id":9007199254740993,"none":null}');
  expect(crm.calls[0].headers.authorization).toBe('Bearer hush-hush');
  expect((await bundle.read()).steps[0].request.query).toEqual({ tag: ['a', 'b'] });
});

test('errors open their forms and mark their steps, half a JSON text is not saved, and leaving asks first', async () => {
  const { world, me, page } = await visit();
  const bundle = await me.bundle({ steps: [httpStep('send', world.partner.origin, { json: { a: [1] } })] });
  await page.goto(`${bundle.path}/edit?step=send`);
  const send = card(page, 'send');
  const closeAndSave = async () => {
    await button(send, 'Close the form').click();
    await button(page, 'Save').click();
  };
  await button(send, 'Edit as JSON').first().click();
  await box(send, 'Fields to send as JSON').fill('{"a": ');
  await closeAndSave();
  await send.getByText(/^Not valid JSON/).waitFor();
  await box(send, 'Fields to send as JSON').fill('{"a": "{{ steps.nowhere.body }}"}');
  await closeAndSave();
  await send.getByText('comes from the step “nowhere”, which does not run before this one').waitFor();
  await new EditorPage(page).step('send').getByText('reads steps.nowhere').waitFor();
  expect((await bundle.read()).version).toBe(1);

  await page.getByRole('link', { name: 'Journal' }).click();
  await button(page, 'Keep editing').click();
  expect(page.url()).toContain('/edit');
  await page.getByRole('link', { name: 'Journal' }).click();
  await button(page, 'Leave').click();
  await page.waitForURL('**/journal');
});

test('saving asks about stranded executions and about the items seen so far', async () => {
  const { world, me, page } = await visit();
  const [shop, crm] = [world.partner.route(reply(200, { data: [{ id: 1 }] })), world.partner.route(reply(422))];
  const steps = [{ key: 'first', type: 'transform', value: '1' }, httpStep('send', crm.url)];
  const bundle = await me.bundle({ trigger: apiTrigger(shop.url, { firstPoll: 'run' }), steps });
  await until(async () => (await bundle.executions('status=failed')).length);

  await page.goto(`${bundle.path}/edit?step=trigger`);
  await box(page, 'URL').fill(`${shop.url}/v2`);
  await button(page, 'Fetch real items').click();
  await box(page, 'List of items in the answer').clear();
  await pick(card(page, 'Trigger'), 'List of items in the answer', 'body.data A list of 1 item');
  await new EditorPage(page).act('send', 'Move up');
  await button(page, 'Save').click();
  await page.getByText('1 failed execution could no longer be re-sent').waitFor();
  await button(page, 'Save anyway').click();
  await page.getByRole('radio', { name: 'Run the older items too' }).check();
  await save(page, 'Save with this choice');

  expect(await bundle.read()).toMatchObject({
    trigger: { items: 'body.data' },
    steps: [{ key: 'send' }, { key: 'first' }],
  });
  expect(await bundle.history()).toContainEqual(expect.objectContaining({ type: 'edited', seen: 'keep' }));
});
