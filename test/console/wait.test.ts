import { expect, test } from 'vitest';
import { httpStep, until } from '../support/world.js';
import { sharedBrowser } from './browser.js';

const visit = sharedBrowser();

test('a wait is decided on its page at phone width, or in the journal', async () => {
  const { page, me, world } = await visit();
  const ask = world.partner.route();
  const steps = [
    httpStep('ask', ask.url, { json: { link: '{{ $resumeUrl("ok") }}' } }),
    { key: 'ok', title: 'Ask the manager', type: 'wait', for: '1 day' },
  ];
  const bundle = await me.bundle({ steps });
  const [first, second] = [await bundle.run(), await bundle.run()];
  const ends = ({ id }, status) => until(async () => (await me.get(`/executions/${id}`)).status === status);

  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(`/journal/${first.id}`);
  await page.getByText('The step “Ask the manager” waits for an answer.').waitFor();
  await page.getByRole('button', { name: 'Approve' }).click();
  await ends(first, 'succeeded');

  await page.goto(ask.calls[1].json.link);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await page.getByRole('button', { name: 'Reject' }).click();
  await page.getByRole('heading', { name: 'Rejected' }).waitFor();
  await ends(second, 'filtered');
});
