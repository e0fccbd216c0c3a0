import { expect, test } from 'vitest';
import { reply } from '../support/world.js';
import { sharedBrowser } from './browser.js';
import { addStep, save } from './editor-support.js';
import { button } from './locators.js';

const visit = sharedBrowser();
const html = (text) => reply(200, text, { 'content-type': 'text/html' });
const respond = (more) => ({ key: 'out', type: 'respond', ...more });

test("another site's form is redirected, and its fetch reads the answer", async () => {
  const { world, me, page } = await visit({ signedIn: false });
  const thanks = world.partner.route(html('<h1>Thank you</h1>'));
  const form = await me.bundle({
    steps: [respond({ headers: { Location: `${thanks.url}?to={{ trigger.body.name }}` } })],
  });
  const echo = await me.bundle({ steps: [respond({ json: '{{ trigger.body }}' })] });
  const markup = `<form method="post" action="${form.webhookUrl}"><input name="name"><button>Send</button></form>`;
  await page.goto(world.partner.route(html(`<meta charset="utf-8">${markup}`)).url);

  const init = { method: 'PUT', headers: { 'content-type': 'application/json' }, body: '{"a":1}' };
  const fetched = await page.evaluate(async ([url, how]) => (await fetch(url, how)).json(), [echo.webhookUrl, init]);
  expect(fetched).toEqual({ a: 1 });

  await page.getByRole('textbox').fill('Zoë & Co');
  await button(page, 'Send').click();
  await page.getByText('Thank you').waitFor();
  expect([thanks.calls[0].method, thanks.calls[0].url.searchParams.get('to')]).toEqual(['GET', 'Zoë & Co']);
});

test('a page that a bundle answers with runs no script', async () => {
  const { me, page } = await visit();
  const text = '<p>quiet</p><script>document.querySelector("p").textContent = "ran"</script>';
  const bundle = await me.bundle({ steps: [respond({ headers: { 'Content-Type': 'text/html' }, text })] });
  const tab = await page.context().newPage();
  await tab.goto(`${bundle.webhookUrl}?a=1`);
  expect(await tab.locator('p').textContent()).toBe('quiet');
});

test('a call is made in the editor, and both journals link', async () => {
  const { me, page } = await visit();
  const called = await me.bundle({ name: 'Look up', trigger: { type: 'call' }, steps: [] }, { start: false });
  const bundle = await me.bundle({ steps: [] });
  await page.goto(`${bundle.path}/edit`);
  const step = await addStep(page, 'Call another bundle', 'call');
  await step.getByRole('combobox', { name: 'Bundle' }).selectOption(called.id);
  await addStep(page, 'Answer the sender', 'answer');
  await save(page);
  await bundle.edit({ trigger: { type: 'webhook', respondWithinMs: 100 } });

  const { id } = await me.settled((await bundle.post('{}')).body.executionId);
  await page.goto(`/journal/${id}`);
  await page.getByText('The step “Call another bundle” waits for Look up.').waitFor();
  await page.getByText('That bundle is stopped.').waitFor();
  await page.getByRole('link', { name: 'Look up' }).click();
  await page.getByRole('link', { name: `an execution of ${bundle.name}` }).click();
  await page.waitForURL(`**/journal/${id}`);
});
