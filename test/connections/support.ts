import { OAuthServer } from '../support/oauth-server.js';
import { httpStep, originOf } from '../support/world.js';

/** A new user with an authorized connection, and a bundle that calls a protected route through it. */
export async function oauthSetup(world, auth = {}) {
  const [user, oauth] = [await world.user(), new OAuthServer(world.partner)];
  const api = world.partner.route(oauth.protect());
  const { id } = await oauth.connect(user, { baseUrl: api.url, auth: oauth.auth(auth) });
  const definition = { steps: [httpStep('call', '/orders', { connectionId: id })], policy: { concurrency: 64 } };
  return { user, oauth, api, id, definition, path: `/connections/${id}`, bundle: await user.bundle(definition) };
}

/** Sends a request through the second Sheaf's own address. */
export function viaSecond(world, user, path) {
  const headers = { authorization: `Bearer ${user.apiKey}` };
  return fetch(`${originOf(world.services[1])}/api${path}`, { method: 'POST', headers }).then((answer) =>
    answer.json(),
  );
}
