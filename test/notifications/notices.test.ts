import { expect, test } from 'vitest';
import { DAY, deadUrl, HOUR, httpStep } from '../support/world.js';
import { failing, mailWorld, notices } from './support.js';

test('15 points warn and 20 send one e-mail whatever the settings; the owner lists and marks both', async () => {
  const { world, mailbox, user } = await mailWorld();
  await user.patch('/me', { notifyOnErrors: false, notificationEmail: 'ops@example.com' });
  await (await failing(world, user)).stop();
  const bundle = await user.bundle({ steps: [httpStep('a', await deadUrl())] });
  for (let points = 1; points <= 20; points++) {
    await bundle.run();
    expect(await notices(user)).toHaveLength(Number(points >= 15) + Number(points >= 20));
    world.clock.time = new Date(world.clock.in(HOUR));
  }
  await world.idle();
  expect(mailbox.mails).toMatchObject([{ recipients: ['ops@example.com'], subject: `Sheaf stopped "${bundle.name}"` }]);
  expect(mailbox.mails[0].text).toMatch(/20 penalty points[^]*Could not connect/);
  const [stop, risk] = await notices(user);
  expect(stop).toMatchObject({ type: 'bundle_stopped', bundleId: bundle.id, reason: 'penalty', read: false });
  expect(risk).toMatchObject({ type: 'bundle_at_risk', bundleId: bundle.id, points: 15, mail: null });

  const stranger = await world.user();
  expect((await stranger.raw('PATCH', `/notifications/${risk.id}`, { read: true })).status).toBe(404);
  await stranger.post('/notifications/read');
  expect(await notices(stranger)).toEqual([]);
  await user.patch(`/notifications/${stop.id}`, { read: true });
  expect(await notices(user, 'read=false')).toEqual([risk]);
  await user.post('/notifications/read');
  expect(await notices(user, 'read=true')).toHaveLength(2);
});

test.each([
  ['daily_check', 51, 1, '51 executions in 24 hours'],
  ['weekly_check', 2, 8, '2 errors in 7 days'],
])('a stop by the %s is mailed with its counts', async (reason, errors, days, words) => {
  const { world, mailbox, user } = await mailWorld();
  await user.patch('/me', { notifyOnErrors: false });
  const bundle = await failing(world, user);
  if (days > 1) await world.advance(2 * DAY);
  await Promise.all(Array.from({ length: errors }, () => bundle.run()));
  await world.setTime(Date.parse('2031-03-03T12:00:00Z') + days * DAY);
  expect(await notices(user)).toMatchObject([{ type: 'bundle_stopped', reason }]);
  expect(mailbox.mails).toMatchObject([{ text: expect.stringContaining(words) }]);
});
