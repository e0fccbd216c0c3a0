import { apiTrigger, MINUTE, reply } from '../support/world.js';

export const listing = (...ids) => reply(200, { data: ids.map((id) => ({ id })) });

/** A started bundle that polls a route of its own, after its first poll. */
export async function polled(world, handler, { trigger = {}, timeoutMs = 10_000, ...definition } = {}) {
  const [user, api] = [await world.user(), world.partner.route(handler)];
  const request = { url: api.url, timeoutMs };
  const bundle = await user.bundle({ trigger: apiTrigger(api.url, { request, ...trigger }), steps: [], ...definition });
  await world.idle();
  return {
    user,
    api,
    bundle,
    async poll(next = api.handler) {
      api.handler = next;
      await user.post(`${bundle.path}/poll`);
      await world.idle();
    },
    /** The ids of the items that ran, oldest first. */
    async ran() {
      const details = await Promise.all((await bundle.executions()).map(({ id }) => user.get(`/executions/${id}`)));
      return details.map((execution) => execution.trigger.body?.id).reverse();
    },
    /** The points, and the minutes until the next poll. */
    async standing() {
      const { penaltyPoints, nextPollAt } = await bundle.read();
      return [penaltyPoints, nextPollAt && (Date.parse(nextPollAt) - world.clock.now()) / MINUTE];
    },
    reachNextPoll: async () => world.setTime((await bundle.read()).nextPollAt),
  };
}
