import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { simpleParser } from 'mailparser';
import { expect, test } from 'vitest';
import { MINUTE, ownWorld } from '../support/world.js';
import { at, failing, mailWorld, notices } from './support.js';

test('an outage and a restart delay the e-mail, which is tried at least every 15 minutes', async () => {
  const { world, mailbox, user } = await mailWorld();
  await (await failing(world, user)).run();
  await mailbox.down();
  await world.setTime(at('14:00'));
  for (let round = 0; round < 5; round++) await world.advance(15 * MINUTE);
  expect(world.logLines.filter((line) => line.includes('did not go out'))).toHaveLength(6);
  expect((await notices(user))[0].mail).toMatchObject({ status: 'pending', error: expect.stringContaining('REFUSED') });
  await world.stop();
  await Promise.all([mailbox.up(), world.serve()]);
  for (let round = 0; round < 2; round++) await world.advance(15 * MINUTE);
  expect(mailbox.mails).toHaveLength(1);
  expect((await notices(user))[0].mail).toEqual({ to: user.email, status: 'sent', error: null });
});

test.each([
  [550, 'refused', 0],
  [450, 'pending', 1],
])('a recipient turned down with %i is %s', async (code, status, delivered) => {
  const { world, mailbox, user } = await mailWorld();
  mailbox.refused.set(user.email, code);
  await (await failing(world, user)).run();
  await world.setTime(at('14:00'));
  expect((await notices(user))[0].mail).toMatchObject({ status, error: expect.stringContaining(`${code}`) });
  mailbox.refused.clear();
  await world.advance(15 * MINUTE);
  expect(mailbox.mails).toHaveLength(delivered);
});

test('a failed login is tried again, and its password is shown nowhere', async () => {
  const { world, mailbox, user } = await mailWorld({ login: { username: 'ann', password: 's3cret@/%word' } });
  mailbox.login.username = 'bob';
  await (await failing(world, user)).run();
  await world.setTime(at('14:00'));
  expect((await notices(user))[0].mail).toMatchObject({ status: 'pending', error: expect.stringContaining('535') });
  expect((await world.dump()) + world.logLines.join()).not.toContain('s3cret');
  mailbox.login.username = 'ann';
  await world.advance(MINUTE);
  expect(mailbox.mails).toHaveLength(1);
});

test('without SMTP_URL, mail is written as .eml files', async () => {
  const world = await ownWorld();
  const user = await world.user();
  await (await failing(world, user, { name: 'Заказы' })).run();
  await world.setTime(at('14:00'));
  const files = await readdir(join(world.dataDir, 'mail'));
  expect(files).toEqual([expect.stringMatching(/\.eml$/)]);
  const mail = await simpleParser(await readFile(join(world.dataDir, 'mail', files[0])));
  expect(mail).toMatchObject({ subject: 'Sheaf: 1 error in "Заказы"', to: { text: user.email } });
  expect((await notices(user))[0].mail.status).toBe('written');
});
