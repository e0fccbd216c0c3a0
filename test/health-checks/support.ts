import { httpStep, reply } from '../support/world.js';

/** A running bundle whose one step gets a 500, which earns no points and no automatic resend. */
export async function failing(world, { timezone = 'UTC', errors = 51, ...definition } = {}) {
  const user = await world.user({ timezone });
  const route = world.partner.route(reply(500));
  const bundle = await user.bundle({ steps: [httpStep('send', route.url)], ...definition });
  const fail = async (count) => {
    const ids = await Promise.all(Array.from({ length: count }, () => bundle.send({ wanted: true })));
    await world.idle();
    return ids;
  };
  return {
    user,
    route,
    bundle,
    fail,
    ids: await fail(errors),
    reason: async () => (await bundle.read()).stopReason,
    checks: async () => (await bundle.read()).checks,
    notices: async () => (await user.get('/notifications')).items.filter(({ type }) => type === 'bundle_stopped'),
    moveTo: (zone) => user.patch('/me', { timezone: zone }),
  };
}
