import { httpStep } from '../support/world.js';

/** A step that gives up on a hanging partner soon. */
export const impatient = (key, url, more = {}) => httpStep(key, url, { timeoutMs: 400, ...more });

export const trail = ({ attempts }) =>
  attempts.map(({ stepKey, cause, error }) => `${stepKey} ${cause} ${error?.type ?? 'ok'}`);

/** A new user's running bundle, with a step `a`, `b`, … and a route for each handler. */
export async function scene(world, handlers, { request = {}, step = httpStep, ...definition } = {}) {
  const user = await world.user();
  const routes = handlers.map((handler) => world.partner.route(handler));
  const steps = routes.map(({ url }, at) => step('abcd'[at], url, { json: '{{ trigger.body }}', ...request }));
  const bundle = await user.bundle({ steps, ...definition });
  return {
    user,
    routes,
    steps,
    bundle,
    read: (id) => user.get(`/executions/${id}`),
    points: async () => (await bundle.read()).penaltyPoints,
    refusal: (id) => user.raw('POST', `/executions/${id}/resend`),
    async resend(id) {
      await user.post(`/executions/${id}/resend`);
      return user.settled(id);
    },
  };
}

export async function sendInOrder(bundle, count) {
  const ids = [];
  for (let n = 0; n < count; n++) ids.push(await bundle.send({ n }));
  return ids;
}

export const numbersAt = (route) => route.calls.map(({ json }) => json.n);
