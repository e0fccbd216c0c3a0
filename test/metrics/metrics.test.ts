import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Settings } from '../../src/platform/config/settings.js';
import { Database } from '../../src/platform/database/database.js';
import { Metrics } from '../../src/platform/metrics/metrics.js';
import { receiving } from '../endpoints/support.js';
import { mailWorld } from '../notifications/support.js';
import { apiTrigger, deadUrl, HOUR, httpStep, MINUTE, ownWorld, reply } from '../support/world.js';
import { age, attempts, backlog, fetchMetrics, firings, lateness, scrape } from './support.js';

const read = (world) => scrape(world.origin, world.admin.apiKey);

test('only an admin may scrape, and each metric of Sheaf is documented', async () => {
  const world = await ownWorld();
  expect((await fetch(`${world.origin}/metrics`)).status).toBe(401);
  expect((await fetchMetrics(world.origin, (await world.user()).apiKey)).status).toBe(403);
  const response = await fetchMetrics(world.origin, world.admin.apiKey);
  expect(response.headers.get('content-type')).toMatch(/^text\/plain;.*version=0.0.4/);
  const names = [...(await response.text()).matchAll(/^# TYPE (\S+)/gm)].map(([, name]) => name);
  expect(names).toContain('process_resident_memory_bytes');
  const page = readFileSync(new URL('../../docs/metrics.md', import.meta.url), 'utf8');
  const documented = [...page.matchAll(/^\| `(sheaf_\w+)`/gm)].map(([, name]) => name);
  expect(names.filter((name) => name.startsWith('sheaf_')).sort()).toEqual(documented.sort());
});

test('attempts and webhooks are counted by outcome, and only when committed', async () => {
  const world = await ownWorld();
  const { user, send } = await receiving(world);
  await send();
  const [bad, good] = [reply(500), reply(200, { data: [] })].map((handler) => world.partner.route(handler).url);
  await (await user.bundle({ steps: [httpStep('a', good), httpStep('b', bad)] })).run();
  await (await user.bundle({ steps: [{ ...httpStep('a', bad), onError: 'continue' }, httpStep('b', good)] })).run();
  for (const url of [good, bad]) await user.bundle({ trigger: apiTrigger(url), steps: [] });
  await fetch(`${world.origin}/hooks/unknown`, { method: 'POST', body: '{}' });
  const { app } = world.services[0];
  const rolledBack = app.get(Database).transaction(async (tx) => {
    app.get(Metrics).attempted(tx, 'step');
    await tx.query('SELECT 1 / 0');
  });
  await expect(rolledBack).rejects.toThrow('division by zero');
  await world.idle();
  expect(await read(world)).toMatchObject({
    [attempts('step', 'ok')]: 3,
    [attempts('step', 'partner')]: 2,
    [attempts('poll', 'ok')]: 1,
    [attempts('poll', 'partner')]: 1,
    [attempts('endpoint_call', 'ok')]: 1,
    [lateness('poll')]: 0,
    'sheaf_webhooks_total{status="200"}': 3,
    'sheaf_webhooks_total{status="404"}': 1,
  });
});

test('work ages while no worker runs, but not while it is held', async () => {
  const world = await ownWorld({ env: { ROLE: 'api' } });
  const user = await world.user();
  const bundle = await user.bundle({ steps: [httpStep('a', world.partner.route().url)] });
  await Promise.all([bundle.send(), bundle.send()]);
  await world.advance(MINUTE);
  expect(await read(world)).toMatchObject({ [backlog('queued')]: 2, [backlog('held')]: 0, [age('execution')]: 60 });
  await bundle.stop();
  await world.advance(HOUR);
  expect(await read(world)).toMatchObject({ [backlog('queued')]: 0, [backlog('held')]: 2, [age('execution')]: 0 });
  await bundle.start();
  await world.advance(5000);
  expect((await read(world))[age('execution')]).toBe(5);
  await world.serve({ ROLE: 'worker' });
  await world.idle();
  expect(await read(world)).toMatchObject({ [backlog('queued')]: 0, [age('execution')]: 0 });
});

test('timers that fall due without a worker show their age, and then their lateness', async () => {
  const world = await ownWorld({ start: '2031-03-03T11:55:00Z' });
  const user = await world.user();
  await (await user.bundle({ steps: [httpStep('a', await deadUrl())], policy: { resendOn: ['connection'] } })).run();
  await user.bundle({ trigger: { type: 'schedule', cron: '0 * * * *' }, steps: [] });
  await world.stop();
  await world.serve({ ROLE: 'api' });
  await world.advance(5 * MINUTE + 7000);
  expect(await read(world)).toMatchObject({
    [backlog('retrying')]: 1,
    [age('execution')]: 7,
    [age('schedule')]: 7,
    [age('noon_check')]: 7,
  });
  const worker = await world.serve({ ROLE: 'worker' });
  await world.idle();
  expect(await scrape(worker.app.get(Settings).listeningUrl, world.admin.apiKey)).toMatchObject({
    [lateness('resend')]: 7,
    [lateness('schedule')]: 7,
    [lateness('noon_check')]: 14,
    [firings('noon_check')]: 2,
  });
});

test('mail that cannot go out shows in the outbox', async () => {
  const { world, mailbox, user } = await mailWorld();
  await mailbox.down();
  await (await user.bundle({ steps: [httpStep('a', world.partner.route(reply(422)).url)] })).run();
  await world.advance(2 * HOUR);
  expect((await read(world)).sheaf_outbox_mails).toBe(1);
});
