import { expect, test } from 'vitest';
import { EditorPage } from '../support/editor.js';
import { apiTrigger, httpStep, reply, until } from '../support/world.js';
import { sharedBrowser } from './browser.js';
import { save } from './editor-support.js';
import { choose, openPicker, pickByName, setCondition, textIn } from './field-support.js';
import { box, button, press } from './locators.js';

const visit = sharedBrowser();

const lead = { first_name: 'ann lee', phone: '(415) 555-0132', total: '120.5', status: 'Paid', tags: ['a', 'b'] };
const poll = (read) => expect.poll(read, { timeout: 20_000 });

test('values are picked, converted and compared without an expression, and a run gives what the pills showed', async () => {
  const { world, me, page } = await visit();
  const crm = world.partner.route();
  const note = 'Line one\r\n{{trigger.body.status}} {{ {"a":{"b":1}}.a.b }}';
  const bundle = await me.bundle({
    steps: [
      { key: 'only', type: 'filter', when: 'trigger.body.total > 1' },
      { key: 'seen', type: 'store', op: 'get', name: 'x' },
      httpStep('call', crm.url, { json: { name: '', phone: '', known: '', note } }),
      { key: 'js', type: 'code', input: '{{ trigger.body }}', source: 'return ' },
    ],
  });
  await bundle.run(lead);
  const edit = (key) => page.goto(`/bundles/${bundle.id}/edit?step=${key}`);

  await edit('call');
  await page.getByText('Paid', { exact: true }).first().waitFor();
  await box(page, 'Value of field 1').pressSequentially('Hi ');
  await pickByName(page, 'Value of field 1', 'First name');
  await press(page, 'Convert the value in Value of field 1');
  await press(page, 'Add a conversion');
  await page.getByRole('menuitem', { name: 'Change the letter case' }).click();
  await choose(page, 'Change the letter case', 'Each Word Capitalized');
  await poll(() => box(page, 'Value of field 1').textContent()).toBe('Hi First name Ann Lee');
  await press(page, 'Done');

  // By keyboard alone.
  await button(page, 'Pick a field for Value of field 2').press('Enter');
  await box(page, 'Search the fields').fill('555');
  await page.keyboard.press('Enter');
  await box(page, 'Value of field 2').locator('.pill').click();
  await press(page, 'Add a conversion');
  await page.getByRole('menuitem', { name: 'Phone number' }).click();
  await page.getByRole('dialog').getByText('With the sample: the phone number does not begin with +').waitFor();
  await choose(page, 'Phone number with its country code', 'United States');
  await page.keyboard.press('Escape');
  await pickByName(page, 'Value of field 3', 'Was there before');

  for (const type of ['Text', 'None', 'Form', 'JSON']) await choose(page, 'Body', type);
  await box(page, 'Value of field 4').press('Control+End');
  await page.keyboard.type(' {{ trigger.body.');
  const total = page.getByRole('option', { name: 'trigger.body.total' });
  await total.waitFor();
  // The list is open already, so the click comes right after a key.
  await page.keyboard.type('tot');
  await total.dispatchEvent('mousedown');
  expect(await textIn(box(page, 'Value of field 4'))).toBe(`${note} {{ trigger.body.total }}`);
  await save(page);
  expect((await me.get(`/bundles/${bundle.id}`)).steps[2].request.json.note).toBe(`${note} {{ trigger.body.total }}`);

  await edit('only');
  await press(page, 'And');
  await setCondition(page, ['Status', 'is', 'paid'], 2);
  await page.getByText('The sample meets this.').waitFor();
  await press(page, 'Write as a formula');
  const formula = box(page, 'Go on only if');
  const rows = await textIn(formula);
  expect(rows).toBe('trigger.body.total > 1 and $is(trigger.body.status, "equal to", "paid")');
  await formula.fill('$upercase(trigger.body.status)');
  await page.getByText('Unknown function $upercase', { exact: true }).waitFor();
  await formula.fill(rows);

  await new EditorPage(page).openStep('js');
  await page.locator('.pill').getByText('5 fields').waitFor();
  await box(page, 'Code').press('Control+End');
  await page.keyboard.type('input.fir');
  await page.getByRole('option', { name: 'first_name' }).click();
  expect(await textIn(box(page, 'Code'))).toBe('return input.first_name');
  await save(page);

  await bundle.run({ ...lead, status: 'new' });
  await bundle.run(lead);
  expect(crm.calls.map(({ json }) => json).slice(1)).toEqual([
    { name: 'Hi Ann Lee', phone: '+14155550132', known: false, note: 'Line one\r\nPaid 1 120.5' },
  ]);
});

test('a curl command, a masked secret, a poll and a schedule', async () => {
  const { world, me, page } = await visit({ profile: { timezone: 'Asia/Tokyo' } });
  const shop = world.partner.route(reply(200, { orders: [{ id: 7, lines: [{ sku: 'A' }] }], total: 1 }));
  const steps = [httpStep('call', 'https://example.com')];
  const bundle = await me.bundle({ trigger: apiTrigger(shop.url, { items: 'body.orders' }), steps }, { start: false });
  const edit = (key) => page.goto(`/bundles/${bundle.id}/edit?step=${key}`);
  const stored = () => me.get(`/bundles/${bundle.id}`);

  await edit('call');
  await press(page, 'Fill in from a curl command');
  const query = { appid: '9f8e7d6c5b4a3928', k: 'hunter2', order: 'a1b2c3d4e5f6a7b8' };
  const address = `${shop.url}?${new URLSearchParams(query)}`;
  await box(page, 'curl command').fill(`curl '${address}' \\\n -H 'X-Api-Key: old-secret' -d '{"n": 5}'`);
  await page.getByLabel('The parameter “order” is a secret').uncheck();
  await press(page, 'Fill in');
  await button(page, 'Edit the connection').waitFor();
  await save(page);
  expect((await stored()).steps[0].request).toMatchObject({ headers: { 'X-Api-Key': '********' }, json: { n: 5 } });

  await edit('call');
  await box(page, 'Value of header 1').press('End');
  await page.keyboard.type('newsecret');
  await save(page);
  const trial = await me.post('/steps/run', { bundleId: bundle.id, stepKey: 'call', event: {} });
  expect(Object.fromEntries(shop.calls.at(-1).url.searchParams)).toEqual(query);
  const readable = JSON.stringify([trial.request, await stored(), await me.get('/connections')]);
  expect(Object.values(query).filter((value) => readable.includes(value))).toEqual([query.order]);
  expect(shop.calls.at(-1).headers['x-api-key']).toBe('newsecret');

  await edit('trigger');
  await page
    .getByRole('button', { name: /Test this request|Fetch/ })
    .first()
    .click();
  const offered = async (label) => {
    const picker = await openPicker(page, label);
    await until(() => picker.locator('.offer').count());
    const paths = await picker.locator('.offer').evaluateAll((offers) => offers.map(({ title }) => title));
    await page.keyboard.press('Escape');
    await picker.waitFor({ state: 'detached' });
    return paths;
  };
  expect(await offered('List of items in the answer')).toEqual(['body.orders']);
  expect(await offered('ID of an item')).toEqual(['item.id', 'item.lines[0].sku']);

  await me.patch(`/bundles/${bundle.id}`, { trigger: { type: 'schedule', cron: '0 9 * * *' } });
  await edit('trigger');
  await choose(page, 'Schedule', 'On certain days of the week');
  await page.getByText('Sat', { exact: true }).click();
  await page.getByLabel('Time', { exact: true }).fill('18:45');
  const { times } = await me.get('/schedules/preview?cron=45 18 * * 1-6');
  const shown = page.getByRole('list', { name: 'Next five times' }).locator('time');
  await poll(() => shown.evaluateAll((all) => all.map(({ dateTime }) => dateTime))).toEqual(times);
  expect(await shown.first().textContent()).toBe('18:45');
  await page.getByText('in the zone Asia/Tokyo').waitFor();
  await save(page);
  expect((await stored()).trigger.cron).toBe('45 18 * * 1,2,3,4,5,6');
});
