import { expect, test } from 'vitest';
import { newPartner } from '../support/partner.js';
import { httpStep, reply, sharedWorld } from '../support/world.js';

const world = sharedWorld();

test("a redirect does not take a path's secret to another origin", async () => {
  const [me, other] = [await world.user(), await newPartner()];
  const elsewhere = other.route();
  const moved = world.partner.route((call, to) =>
    reply(307, '', { location: elsewhere.url + call.url.pathname })(call, to),
  );
  const auth = { type: 'path', value: 'in-the-path' };
  const { id: connectionId } = await me.post('/connections', { name: 'Bot', baseUrl: `${moved.url}/{secret}`, auth });
  const run = await (await me.bundle({ steps: [httpStep('send', '/send', { connectionId })] })).run();
  expect([run.error.type, elsewhere.calls]).toEqual(['partner', []]);
  expect(JSON.stringify(run)).not.toContain('in-the-path');
});
