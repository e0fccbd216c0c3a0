/** An endpoint of the user's, and a started bundle that delivers to it. */
export async function endpointAt(user, url, fields = {}, step = {}) {
  const { id, secret } = await user.post('/endpoints', { url, ...fields });
  const path = `/endpoints/${id}`;
  const bundle = await user.bundle({ steps: [{ key: 'out', type: 'deliver', endpointId: id, ...step }] });
  const oldestFirst =
    (list) =>
    async (query = '') =>
      (await user.get(`${path}/${list}?limit=200&${query}`)).items.reverse();
  return {
    id,
    secret,
    path,
    bundle,
    read: () => user.get(path),
    calls: oldestFirst('calls'),
    events: oldestFirst('events'),
  };
}

/** A new user with one endpoint. `send` returns when all that is due has been tried. */
export async function receiving(world, handler?, { profile = {}, fields = {}, step = {}, url = '' } = {}) {
  const [user, route] = [await world.user(profile), world.partner.route(handler)];
  const endpoint = await endpointAt(user, url || route.url, fields, step);
  const send = async (event = {}) => {
    const execution = await endpoint.bundle.run(event);
    await world.idle();
    return execution;
  };
  return { user, route, send, ...endpoint };
}

export const idsOf = ({ calls }) => calls.map(({ headers }) => headers['webhook-id']);
