import { expect, test, vi } from 'vitest';
import { DeliveryStarter } from '../../src/endpoints/delivery-starter.js';
import { ownWorld, reply } from '../support/world.js';
import { receiving } from './support.js';

test.each(['while it waits', 'once it is claimed'])(
  "a retry does not take the old URL's credentials to a URL that is set %s",
  async (moment) => {
    const world = await ownWorld();
    const fields = { headers: { authorization: 'Bearer for-the-old' } };
    const [{ user, path, route, send }, moved] = [
      await receiving(world, reply(500), { fields }),
      world.partner.route(),
    ];
    await send();
    const move = () => user.patch(path, { url: moved.url, headers: { authorization: 'Bearer for-the-new' } });
    if (moment === 'while it waits') await move();
    else {
      const starter = world.services[0].app.get(DeliveryStarter);
      const start = starter.start.bind(starter);
      vi.spyOn(starter, 'start').mockImplementationOnce((...given) => move().then(() => start(...given)));
    }
    await world.advance(30_000);
    expect(moved.calls.map(({ headers }) => [headers.authorization, headers['webhook-id']])).toEqual([
      ['Bearer for-the-new', route.calls[0].headers['webhook-id']],
    ]);
  },
);
