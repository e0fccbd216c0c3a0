import { startMailbox } from '../support/mailbox.js';
import { httpStep, ownWorld, reply } from '../support/world.js';

/** A world at 13:05 UTC whose mail goes to a mailbox, and one user. */
export async function mailWorld({ profile = {}, login = undefined } = {}) {
  const mailbox = await startMailbox(login);
  const world = await ownWorld({ env: { SMTP_URL: mailbox.url } });
  return { world, mailbox, user: await world.user(profile) };
}

export const failing = (world, user, more = {}, message = 'No such contact') =>
  user.bundle({ steps: [httpStep('crm', world.partner.route(reply(422, { message })).url)], ...more });

export const notices = async (user, query = '') => (await user.get(`/notifications?${query}`)).items;

export const at = (time) => `2031-03-03T${time}:00.000Z`;
