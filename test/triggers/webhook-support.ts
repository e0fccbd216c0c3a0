import { createHmac } from 'node:crypto';

export const JSON_TYPE = { 'content-type': 'application/json' };

export const hmac = (secret, text, encoding = 'hex', algorithm = 'sha256') =>
  createHmac(algorithm, secret).update(text).digest(encoding);

export async function hookIn(world, trigger = {}, options = {}) {
  const user = await world.user();
  return { user, bundle: await user.bundle({ trigger: { type: 'webhook', ...trigger }, steps: [] }, options) };
}

export const refusalsOf = async (bundle) => (await bundle.history()).filter(({ type }) => type === 'refused');
