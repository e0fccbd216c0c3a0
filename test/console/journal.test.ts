import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { impatient, sendInOrder } from '../runner/support.js';
import { startMailbox } from '../support/mailbox.js';
import { gate, hang, HOUR, httpStep, MINUTE, reply, until } from '../support/world.js';
import { sharedBrowser } from './browser.js';
import { button, card, press } from './locators.js';

const visit = sharedBrowser();

const rows = (page) => page.getByRole('article');
const shows = (page, count) => until(async () => (await rows(page).count()) === count);

async function failing({ world, me }, more = {}, message = 'No such contact') {
  const route = world.partner.route(reply(422, { message }));
  const bundle = await me.bundle({ steps: [httpStep('crm', route.url, { json: '{{ trigger.body }}' })], ...more });
  return { route, bundle };
}

test('a failure appears live, says why it cannot be re-sent, and stays open while a resend cures it', async () => {
  const { page, ...scene } = await visit();
  const { route, bundle } = await failing(scene);
  await page.goto('/journal?status=failed');
  await page.getByText('No execution matches').waitFor();
  const { id } = await bundle.run();
  await bundle.stop();
  await rows(page).getByRole('button').press('Enter');
  await page.getByText('The bundle is stopped; start it first.').waitFor();
  expect(await button(page, 'Resend').isDisabled()).toBe(true);
  const fix = await page.getByRole('link', { name: 'Fix the step' }).getAttribute('href');
  expect(fix).toBe(`${bundle.path}/edit?step=crm&executionId=${id}`);

  route.handler = reply(200, {});
  await bundle.start();
  await button(page, 'Resend').click();
  await rows(page).getByText('Succeeded').waitFor();
  await page.getByText('First try · Service error').waitFor();
  await page.getByText('Manual resend · Done').waitFor();
});

test('markup in a name, an event and an answer stays text', async () => {
  const { page, ...scene } = await visit();
  const markup = (word) => `<img src=x onerror=alert(1)><b>${word}</b>`;
  const { bundle } = await failing(scene, { name: markup('name') }, markup('answer'));
  const { id } = await bundle.run({ note: markup('event') });
  for (const path of ['/journal', bundle.path, `/journal/${id}`]) {
    await page.goto(path);
    if (!path.includes(id)) await rows(page).getByRole('button').click();
    for (const word of ['name', 'event', 'answer'])
      await page.getByText(markup(word)).filter({ visible: true }).first().waitFor();
    expect(await page.locator('main img, main b').count()).toBe(0);
  }
});

test('a digest’s link lands on its executions, with the period in the profile’s zone', async () => {
  const mailbox = await startMailbox();
  const options = { start: '2031-03-03T13:05:10.250Z', env: { SMTP_URL: mailbox.url } };
  const { page, ...scene } = await visit({ profile: { timezone: 'Asia/Kathmandu' }, ...options });
  const { bundle } = await failing(scene);
  await bundle.run();
  await scene.world.advance(10 * MINUTE);
  await bundle.run();
  await scene.world.advance(HOUR);
  await bundle.run();
  await (await failing(scene)).bundle.run();

  await page.goto(/http\S+/.exec(mailbox.mails[0].text)[0]);
  await shows(page, 2);
  await button(page, 'Resend all 2').waitFor();
  expect(await page.getByLabel('Bundle', { exact: true }).inputValue()).toBe(bundle.id);
  const to = page.getByLabel('To', { exact: true });
  expect(await to.inputValue()).toBe('2031-03-03T19:00');

  await to.fill('2031-03-03T18:50');
  await shows(page, 1);
  expect(new URL(page.url()).searchParams.get('to')).toBe('2031-03-03T13:05:59.999Z');
  await button(page, 'Clear filters').click();
  await shows(page, 4);
});

test('a search is kept in the address, and the export follows it', async () => {
  const { page, ...scene } = await visit();
  const { bundle } = await failing(scene);
  const [wanted, other] = [await bundle.run({ who: 'Zoë & Co' }), await bundle.run({ who: 'Max' })];
  await page.goto('/journal');
  await shows(page, 2);
  await page.getByLabel('Search').pressSequentially(' zoë & co ');
  await page.waitForURL((url) => url.searchParams.get('q') === 'zoë & co');
  await page.reload();
  await shows(page, 1);
  await rows(page)
    .getByRole('button', { name: /who Zoë & Co.*No such contact/ })
    .click();
  await page.getByRole('link', { name: 'Open on its own page' }).click();
  await page.getByRole('link', { name: '← Journal' }).click();
  await page.waitForURL((url) => url.searchParams.get('q') === 'zoë & co');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
  const csv = await readFile(await download.path(), 'utf8');
  expect(csv).toContain(wanted.id);
  expect(csv).not.toContain(other.id);
});

test('a search that ran out of time says how far it got, and goes on', async () => {
  const { page, ...scene } = await visit();
  const { bundle } = await failing(scene);
  for (const who of ['Ada', 'Ada']) await bundle.run({ who });
  // Only a huge journal makes a search run out of time, so the first page is cut short on its way.
  await page.route('**/api/executions?q=ada', async (route) => {
    const first = await scene.me.get('/executions?q=ada&limit=1');
    await route.fulfill({ json: { ...first, searchedBackTo: first.items[0].createdAt } });
  });
  await page.goto('/journal?q=ada');
  await page.getByText('Searched back to').waitFor();
  await button(page, 'Search further back').click();
  await shows(page, 2);
  expect(await page.getByText('Searched back to').count()).toBe(0);
});

test('"Resend all" takes one cause alone, is not offered while the bundle is stopped, and counts outcomes', async () => {
  const { page, ...scene } = await visit();
  const { route, bundle } = await failing(scene);
  await sendInOrder(bundle, 3);
  await scene.world.idle();
  route.handler = reply(503, { message: 'Down for repairs' });
  await bundle.run();
  await bundle.stop();
  await page.goto('/journal');
  await page.getByText('Start the bundle to resend these 3').waitFor();
  expect(await button(page, 'Resend all 3').count()).toBe(0);

  const slow = gate();
  route.handler = slow.handler;
  await bundle.edit({ steps: [httpStep('crm', route.url, { json: '{{ trigger.body }}', timeoutMs: 60_000 })] });
  await bundle.start();
  await press(page, 'Resend these automatically from now on');
  await press(page, 'Turn it on');
  await bundle.has({ policy: { resendOn: ['timeout', '5xx'] } });
  await press(page, 'Resend all 3');
  await card(page, 'Bulk resend').getByText('3 still going').waitFor();
  await page.getByText('Resending: 0 of 3 succeeded').waitFor();
  slow.open((call, to) => reply(call.json.n === 0 ? 400 : 200, { message: 'A new cause' })(call, to));
  await page.getByText('Resend finished: 2 of 3 succeeded').waitFor();
  await page.getByText('1 failed again').waitFor();
  await card(page, 'Errors by cause').getByText('A new cause').waitFor();
  expect(await bundle.executions('status=failed')).toHaveLength(2);

  await bundle.edit({ steps: [] });
  await page.goto('/journal?q=repairs');
  await page.getByText('The steps have changed since, so a resend would not work.').waitFor();
  expect(await page.getByRole('button', { name: /^Resend/ }).count()).toBe(0);
  await rows(page).getByRole('button').click();
  await page.getByRole('link', { name: 'Edit the bundle' }).waitFor();
  await press(page, 'Replay 1');
  await press(page, 'Replay');
  await page.getByText('Already replayed: 1 of 1.').waitFor();
  expect(await button(page, 'Replay 1').count()).toBe(0);
});

test('a resend of all that match survives a reload, and its cancel stops what a rate limit holds back', async () => {
  const { page, ...scene } = await visit();
  const { route, bundle } = await failing(scene);
  await Promise.all(Array.from({ length: 60 }, () => bundle.send({ city: 'Oslo' })));
  await bundle.run({ city: 'Rome' });
  await scene.world.idle();
  const rateLimit = { requests: 2, perSeconds: 3600 };
  const { id: connectionId } = await scene.me.post('/connections', { name: 'CRM', baseUrl: route.url, rateLimit });
  await bundle.edit({ steps: [httpStep('crm', '/', { connectionId })] });
  route.handler = reply(200, {});
  await page.goto('/journal?q=oslo');
  await press(page, 'Resend all 60 failures that match');
  await page.getByText('Resending: 2 of 60 succeeded').waitFor();
  await page.reload();
  await page.getByRole('progressbar').waitFor();
  await press(page, 'Cancel');
  await page.getByText('58 called off').waitFor();
  await button(page, 'Resend all 58').waitFor();
  await press(page, 'Dismiss');
  await page.getByText('Resend cancelled').waitFor({ state: 'hidden' });
  await scene.world.advance(2 * HOUR);
  expect(route.calls).toHaveLength(61 + 2);
  expect(await bundle.executions('status=failed')).toHaveLength(59);
});

test('a long loop shows its end first, and a timeout its next resend', async () => {
  const { world, me, page } = await visit();
  const line = { key: 'line', type: 'http', request: { url: world.partner.route(reply(200, {})).url } };
  const loop = { key: 'lines', type: 'forEach', items: 'trigger.body.lines', steps: [line] };
  const bundle = await me.bundle({ steps: [loop, impatient('crm', world.partner.route(hang).url)] });
  const { id } = await bundle.run({ lines: Array.from({ length: 40 }, (_, n) => n) });
  await page.goto(`/journal/${id}`);
  await page.getByText('Next resend at').waitFor();
  const first = page.getByText('Line, item 1', { exact: true });
  expect(await first.count()).toBe(0);
  await press(page, 'Show earlier attempts');
  await first.waitFor();
  await page.getByLabel('Item number').fill('7');
  await first.waitFor({ state: 'hidden' });
  await page.getByText('Line, item 7', { exact: true }).waitFor();
  await page.getByLabel('Item number').clear();
  await first.waitFor();
  await page.getByLabel('Only errors').check();
  await first.waitFor({ state: 'hidden' });
  await page.getByText('First try · Timeout').waitFor();

  const picture = card(page, 'The way that it took');
  await picture.getByText('Done for 40 items').waitFor();
  await picture.getByText('Failed: Timed out').waitFor();

  await page.getByLabel('Only errors').uncheck();
  await picture.getByRole('button', { name: /^Lines/ }).click();
  await page.getByText('First try · Timeout').waitFor({ state: 'hidden' });
  await press(page, 'Show all steps');

  await page.getByRole('button', { name: /^Event/ }).click();
  await press(page, '"lines": [40 items]');
  await page.getByText('39: 39', { exact: true }).waitFor();

  await press(page, 'Cancel the execution');
  await press(page.getByRole('dialog'), 'Cancel the execution');
  await page.getByText('Cancelled', { exact: true }).waitFor();
  await press(page, 'Replay from the start');
  await press(page.getByRole('dialog'), 'Replay');
  await page.getByText('It is a replay of').waitFor();
  expect(await bundle.executions()).toMatchObject([{ replayOf: id }, { status: 'cancelled' }]);
});
