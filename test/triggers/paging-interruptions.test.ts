import { expect, test } from 'vitest';
import { gate, ownWorld, reply, sharedWorld, until } from '../support/world.js';
import { paged, PagedApi, PAGINGS, upTo } from './paging-api.js';

const world = sharedWorld();
const paging = { ...PAGINGS.cursor, order: 'newestFirst' };

async function onSecondPage(where) {
  const [api, held] = [new PagedApi('newestFirst'), gate()];
  const subject = await paged(where, api.handler, { paging, cursor: { value: 'item.at' } });
  api
    .add(3)
    .add(4)
    .onCall((call) => (call === 2 ? held.handler : undefined));
  subject.asked();
  await subject.ask();
  await until(() => held.waiting);
  return { ...subject, goOn: () => held.open(api.answer) };
}

test('a stop between pages asks for no more, and the start finds everything', async () => {
  const { bundle, goOn, ran, asked } = await onSecondPage(world);
  await bundle.stop();
  goOn();
  await world.idle();
  expect([asked().length, await bundle.executions()]).toEqual([2, []]);
  await bundle.start();
  await world.idle();
  expect(await ran()).toEqual(upTo(7));
});

test('an edit between pages begins the poll again', async () => {
  const { bundle, settings, goOn, ran, asked } = await onSecondPage(world);
  await bundle.edit({ trigger: { ...settings, intervalSeconds: 60 } });
  goOn();
  await world.idle();
  expect([asked().length, await ran()]).toEqual([6, upTo(7)]);
});

test('a shutdown between pages costs no item and no error', async () => {
  const own = await ownWorld();
  const { goOn, ran, errors } = await onSecondPage(own);
  const stopping = own.stop();
  goOn();
  await stopping;
  await own.serve();
  await own.idle();
  expect([await ran(), await errors()]).toEqual([upTo(7), []]);
});

test('a huge first poll that fails after a part is still the first poll, and is read to its end', async () => {
  const api = new PagedApi('newestFirst', 2500).add(7600);
  api.onCall((call) => (call === 3 ? reply(500, 'Down') : undefined));
  const { bundle, poll, ran } = await paged(world, api.handler, { paging, firstPoll: 'remember' });
  const seen = async () => (await world.sql('SELECT FROM seen_items WHERE bundle_id = $1', [bundle.id])).length;
  expect(await seen()).toBe(5000);
  await poll();
  expect(await seen()).toBe(7600);
  api.add(1);
  await poll();
  expect(await ran()).toEqual([7601]);
});

test.each([null, { value: 'item.at' }])(
  'a full backlog pauses a poll, and later ones go on (cursor %j)',
  async (cursor) => {
    const own = await ownWorld({ env: { MAX_UNFINISHED_EXECUTIONS: '4' } });
    const api = new PagedApi('newestFirst');
    const { bundle, ask, poll, ran } = await paged(own, api.handler, { paging, cursor });
    const held = gate();
    await bundle.edit({
      steps: [{ key: 'send', type: 'http', request: { url: own.partner.route(held.handler).url } }],
    });
    api.add(3).add(4);
    await ask();
    await until(async () => (await bundle.read()).nextPollAt > own.clock.in(0));
    expect(await ran()).toEqual(upTo(7, 4));
    held.open();
    await own.idle();
    await poll();
    expect(await ran()).toEqual([...upTo(7, 4), ...upTo(3)]);
  },
);
