import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { TestBundle } from '../support/client.js';
import { startMailbox } from '../support/mailbox.js';
import { OAuthServer } from '../support/oauth-server.js';
import { DAY, MINUTE, ownWorld, reply } from '../support/world.js';

async function setUp(profile = {}) {
  const world = await ownWorld();
  const me = await world.user(profile);
  const service = async (name, handler?) => {
    const route = world.partner.route(handler);
    await me.post('/connections', { name, baseUrl: route.url, auth: { type: 'bearer', token: `token-of-${name}` } });
    return route;
  };
  const start = async (file) => {
    const text = await readFile(new URL(`../../examples/${file}`, import.meta.url), 'utf8');
    const bundle = new TestBundle(me, await me.post('/bundles/import', text));
    await bundle.start();
    await world.idle();
    return bundle;
  };
  return { world, me, service, start };
}

const bodies = ({ calls }) => calls.map(({ json }) => json);

test('orders-to-crm', async () => {
  const { world, me, service, start } = await setUp();
  const order = (id, total, ...skus) => {
    return {
      id,
      total,
      email: `buyer-${id}@example.com`,
      updatedAt: world.clock.in(0),
      lines: skus.map((sku) => ({ sku, quantity: 1 })),
    };
  };
  const orders = [order(1, 10, 'old')];
  const [oauth, mailbox] = [new OAuthServer(world.partner), await startMailbox()];
  const shop = world.partner.route(
    oauth.protect((call, response) => {
      const since = call.url.searchParams.get('updated_since') ?? '';
      const [found, at] = [
        orders.filter(({ updatedAt }) => updatedAt >= since),
        Number(call.url.searchParams.get('at')),
      ];
      const next = at + 1 < found.length ? `?updated_since=${since}&at=${at + 1}` : null;
      reply(200, { orders: found.slice(at, at + 1), next })(call, response);
    }),
  );
  await oauth.connect(me, { name: 'Shop', baseUrl: shop.url });
  await me.post('/connections', { name: 'Mail', baseUrl: mailbox.url, from: 'shop@example.com' });
  const [crm, chat] = [await service('CRM'), await service('Chat')];
  const bundle = await start('orders-to-crm.json');

  orders.push(order(2, 1500, 'desk', 'chair'), order(3, 40, 'lamp', 'bulb'));
  await world.advance(5 * MINUTE);
  expect(
    bodies(crm)
      .map(({ order, sku }) => `${order} ${sku}`)
      .sort(),
  ).toEqual(['2 chair', '2 desk', '3 bulb', '3 lamp']);
  expect(
    bodies(chat)
      .map(({ channel, text }) => `${channel}: ${text}`)
      .sort(),
  ).toEqual(['large-orders: Order 2 is worth 1500', 'orders: Order 3 has 2 lines']);
  expect(mailbox.mails).toEqual([]);

  await world.advance(DAY);
  expect(mailbox.to('buyer-2@example.com').map(({ subject }) => subject)).toEqual(['How was order 2?']);
  expect((await bundle.executions()).map(({ status }) => status)).toEqual(['succeeded', 'succeeded']);
});

test('form-leads', async () => {
  const { me, service, start } = await setUp();
  const crm = await service('CRM', reply(201, { id: 7 }));
  await service('Chat', reply(503));
  const bundle = await start('form-leads.json');
  const form = 'submission=s1&contact[name]=+Zo%C3%AB&contact[email]=Zoe%40Example.com&message=Call+me';
  const post = async () =>
    (await bundle.post(form, { 'content-type': 'application/x-www-form-urlencoded' })).body.executionId;
  const id = await post();
  expect([await post(), (await me.settled(id)).error.stepKey]).toEqual([id, 'tellSales']);
  expect(bodies(crm)).toEqual([
    { name: 'Zoë', email: 'zoe@example.com' },
    { source: 'website', note: 'Call me' },
  ]);
  expect(crm.calls[1].url.pathname).toBe(`${crm.path}/contacts/7/deals`);
});

test('payments-to-warehouse', async () => {
  const { world, me, service, start } = await setUp();
  const [shop, warehouse] = [await service('Shop', reply(503)), world.partner.route()];
  await me.post('/endpoints', { name: 'Warehouse', url: warehouse.url });
  const bundle = await start('payments-to-warehouse.json');
  expect((await bundle.run({ id: 'p1', type: 'payment.failed', order: 1 })).status).toBe('filtered');
  const { nextResendAt } = await bundle.run({ id: 'p2', type: 'payment.succeeded', order: 2 });

  shop.handler = reply(200, { lines: [{ sku: 'desk' }] });
  await world.setTime(nextResendAt);
  expect(bodies(warehouse)).toEqual([{ type: 'order.paid', order: 2, lines: [{ sku: 'desk' }] }]);
});

test('morning-report', async () => {
  const { world, service, start } = await setUp({ timezone: 'Europe/Berlin' });
  const shop = await service('Shop', reply(200, { orders: [{ total: 1000 }, { total: 234.5 }] }));
  const chat = await service('Chat');
  await start('morning-report.json');
  await world.setTime('2031-03-04T08:00:00Z');
  expect(shop.calls.map(({ url }) => url.searchParams.get('since'))).toEqual(['2031-03-03T08:00:00.000Z']);
  expect(bodies(chat)).toEqual([{ channel: 'orders', text: '2 orders in a day, worth 1,234.50' }]);
});
