import { httpStep } from '../support/world.js';

/** Runs one event through a new user's bundle of one request. */
export async function runRequest(world, url, more = {}, event = {}) {
  const user = await world.user();
  return (await user.bundle({ steps: [httpStep('call', url, more)] })).run(event);
}
