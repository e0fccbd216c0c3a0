import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { median, report, startSink } from '../lib/load.js';
import { scoped } from '../lib/processes.js';
import { startSheaf } from '../subjects/sheaf.js';

const USER = { email: 'editor@example.com', password: 'a password for the benchmark' };
const PRESSES = 15;

/** Groups of ten: five requests, a branch with one on each of its two paths, and a loop with one. */
function stepsFor(count, url) {
  const call = (key) => ({
    key,
    type: 'http',
    request: { method: 'POST', url, json: { id: '{{ trigger.body.id }}' } },
  });
  return Array.from({ length: count / 10 }, (_, group) => [
    ...['a', 'b', 'c', 'd', 'e'].map((name) => call(`${name}${group}`)),
    {
      key: `branch${group}`,
      type: 'branch',
      paths: [
        { key: 'large', when: 'trigger.body.total > 100', steps: [call(`large${group}`)] },
        { key: 'other', steps: [call(`other${group}`)] },
      ],
    },
    { key: `loop${group}`, type: 'forEach', items: 'trigger.body.lines', steps: [call(`line${group}`)] },
  ]).flat();
}

/** The processor time of the page's main thread from a key's press until it is painted, which other load leaves alone. */
async function medianPressMs(page, devTools, key) {
  const busySeconds = async () => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value;
  };
  const durations = [];
  while (durations.length < PRESSES) {
    const before = await busySeconds();
    await page.keyboard.press(key);
    await page.evaluate('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))');
    durations.push(((await busySeconds()) - before) * 1000);
  }
  return median(durations);
}

/** A keystroke in a step's form, and the move of a step, in a small bundle and in the largest. */
export const editor = () =>
  scoped(async (defer) => {
    const sink = await startSink(defer);
    const sheaf = await startSheaf(defer, sink);
    await sheaf.api('POST', '/users', USER);
    const executablePath =
      process.env.CHROMIUM ??
      execSync('command -v chromium || command -v chromium-headless-shell', { encoding: 'utf8' }).trim();
    const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
    defer(() => browser.close());
    const page = await browser.newPage({ baseURL: new URL(sheaf.bundle.webhookUrl).origin });
    const post = (path, data) => page.request.post(path, { data, headers: { 'x-requested-with': 'benchmark' } });
    await post('/auth/sign-in', USER);
    page.on('dialog', (dialog) => dialog.accept());
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });

    for (const count of [20, 200]) {
      const definition = { name: 'Orders', trigger: { type: 'webhook' }, steps: stepsFor(count, `${sink.url}/orders`) };
      const { id } = await (await post('/api/bundles', definition)).json();
      await page.goto(`/bundles/${id}/edit?step=a0`);
      await page.getByRole('textbox', { name: 'URL', exact: true }).press('End');
      report(`Editor with ${count} steps: a keystroke`, await medianPressMs(page, devTools, 's'), 'ms', 1);
      await page.locator('[data-step=b0] button').first().focus();
      report(`Editor with ${count} steps: a move`, await medianPressMs(page, devTools, 'Alt+ArrowDown'), 'ms', 1);
    }
  });
