import { expect, test } from 'vitest';
import { apiTrigger, hang, HOUR, httpStep, MINUTE, reply } from '../support/world.js';
import { at, failing, mailWorld, notices } from './support.js';

test('two services send one e-mail at the full hour, in the user’s zone, and report each error once', async () => {
  const { world, mailbox, user } = await mailWorld({ profile: { timezone: 'Asia/Kathmandu' } });
  await world.serve();
  const orders = await failing(world, user, { name: 'Orders' });
  const leads = await failing(world, user, { name: 'Leads' }, 'Quota used');
  const ids = [(await orders.run()).id];
  await leads.run();
  await world.setTime(at('13:59'));
  ids.unshift((await orders.run()).id);
  expect(mailbox.mails).toEqual([]);

  await world.setTime(at('14:00'));
  const [{ subject, text, html, recipients }] = mailbox.mails;
  expect([subject, recipients]).toEqual(['Sheaf: 3 errors in 2 bundles', [user.email]]);
  for (const words of ['Orders', '18:50 to 19:44 (Asia/Kathmandu)', 'No such contact', 'Quota used', 'not resend'])
    for (const part of [text, html]) expect(part).toContain(words);
  const bundles = [
    { bundleId: orders.id, errors: 2, from: at('13:05'), to: at('13:59') },
    { bundleId: leads.id, errors: 1 },
  ];
  expect(await notices(user)).toMatchObject([{ type: 'error_digest', bundles, mail: { status: 'sent' } }]);

  await orders.run();
  const { items } = await user.get(`/executions${new URL(/http\S+/.exec(text)[0]).search}`);
  expect(items.map(({ id }) => id)).toEqual(ids);
  await user.patch('/me', { notificationEmail: 'ops@example.com' });
  for (const time of ['14:30', '15:00', '16:00']) await world.setTime(at(time));
  expect(mailbox.mails.slice(1)).toMatchObject([
    { subject: 'Sheaf: 1 error in "Orders"', recipients: ['ops@example.com'] },
  ]);
});

test('nothing is mailed while the setting is off, and errors from then are not mailed later', async () => {
  const { world, mailbox, user } = await mailWorld();
  const bundle = await failing(world, user);
  await bundle.run();
  await user.patch('/me', { notifyOnErrors: false });
  await world.setTime(at('14:00'));
  await bundle.run();
  await user.patch('/me', { notifyOnErrors: true });
  await bundle.run();
  await world.setTime(at('15:00'));
  expect(mailbox.mails.map(({ subject }) => subject)).toEqual([`Sheaf: 1 error in "${bundle.name}"`]);
});

test('a timeout counts once after its five resends, and never if a resend cured it', async () => {
  const { world, mailbox, user } = await mailWorld();
  const routes = [0, 1, 2].map(() => world.partner.route(hang));
  const bundles = await Promise.all(
    routes.map(({ url }) => user.bundle({ steps: [httpStep('a', url, { timeoutMs: 300 })] })),
  );
  const [, , late] = await Promise.all(bundles.map((bundle) => bundle.run()));
  routes[1].handler = reply(200, {});
  for (const minutes of [5, 15, 30, 60, 60]) await world.advance(minutes * MINUTE);
  expect(mailbox.mails).toEqual([]);
  routes[2].handler = reply(200, {});
  await user.post(`/executions/${late.id}/resend`);
  await world.idle();
  await world.setTime(at('16:00'));
  expect(await notices(user)).toMatchObject([{ bundles: [{ bundleId: bundles[0].id, errors: 1, resendsUsedUp: 1 }] }]);
  expect(mailbox.mails[0].text).toContain('1 after all five automatic resends');
});

test('timed-out polls count from the sixth in a row', async () => {
  const { world, mailbox, user } = await mailWorld();
  const route = world.partner.route(hang);
  const trigger = apiTrigger(route.url, { request: { url: route.url, timeoutMs: 100 } });
  const bundle = await user.bundle({ trigger, steps: [httpStep('a', route.url)] });
  await world.idle();
  while ((await bundle.executions()).length < 6) await world.advance(HOUR);
  expect(mailbox.mails).toEqual([]);
  await bundle.stop();
  await world.advance(HOUR);
  expect(await notices(user)).toMatchObject([{ bundles: [{ errors: 1, mostFrequent: { type: 'timeout' } }] }]);
});

test('one user’s failure does not skip the others, and loses none of that user’s errors', async () => {
  const { world, mailbox, user } = await mailWorld();
  const users = [user, await world.user(), await world.user()].sort((a, b) => a.id.localeCompare(b.id));
  for (const each of users) await (await failing(world, each)).run();
  await world.sql(`ALTER TABLE notifications ADD CONSTRAINT broken CHECK (user_id <> '${users[0].id}')`);
  await world.setTime(at('14:00'));
  expect(users.map(({ email }) => mailbox.to(email).length)).toEqual([0, 1, 1]);
  expect(world.takeLoggedErrors()).toHaveLength(1);
  await world.sql('ALTER TABLE notifications DROP CONSTRAINT broken');
  await world.stop();
  await world.serve();
  await world.idle();
  expect(users.map(({ email }) => mailbox.to(email).length)).toEqual([1, 1, 1]);
});

test('names and a partner’s words stay text, and secrets stay out', async () => {
  const { world, mailbox, user } = await mailWorld();
  const { url } = world.partner.route((call, to) =>
    reply(401, { message: `<img src=x>\r\nBad ${call.headers.authorization}` })(call, to),
  );
  const steps = [httpStep('a', url, { headers: { authorization: 'Bearer s3cret-token' } })];
  const name = '<b>A&B</b> =?utf-8?Q?x?=';
  await (await user.bundle({ name, steps })).run();
  await world.setTime(at('14:00'));
  const [{ subject, text, html }] = mailbox.mails;
  expect(subject).toBe(`Sheaf: 1 error in "${name}"`);
  expect(text).toContain('<img src=x> Bad');
  expect(html).not.toMatch(/<img|<b>/);
  expect(text + html).not.toContain('s3cret');
});
