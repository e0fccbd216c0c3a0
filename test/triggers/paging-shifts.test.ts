import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharedWorld } from '../support/world.js';
import { paged, PagedApi, PAGINGS, upTo } from './paging-api.js';

const world = sharedWorld();

const cases = ['page', 'offset'].flatMap((kind) => [
  [kind, 'oldestFirst', 'a cursor'],
  [kind, 'oldestFirst', 'no cursor'],
  [kind, 'newestFirst', 'a cursor'],
  [kind, 'newestFirst', 'no cursor'],
]);
const triggerOf = (kind, order, cursor = 'a cursor') => ({
  paging: { ...PAGINGS[kind], order },
  cursor: cursor === 'a cursor' ? { value: 'item.at' } : null,
});
const sorted = (ids) => ids.toSorted((a, b) => a - b);

function listOf(count, order, size) {
  const api = new PagedApi(order, size);
  for (let n = 0; n < count; n++) api.add(1);
  return api;
}

/** Deletes items from the front of the list as the API shows it. */
const deleteFirst = (api, count) => api.items.splice(api.order === 'oldestFirst' ? 0 : -count, count);

test.each(cases)('by %s, %s, with %s, a deletion between pages skips no item', async (kind, order, cursor) => {
  const api = listOf(7, order, 3);
  api.onCall((call) => void (call === 2 && deleteFirst(api, 1)));
  const { poll, ran } = await paged(world, api.handler, triggerOf(kind, order, cursor));
  await poll();
  expect(sorted(await ran())).toEqual(upTo(7));
});

test.each(['page', 'offset'])('by %s, an item that an update moves to the end skips no other', async (kind) => {
  const api = listOf(3, 'oldestFirst', 2);
  api.onCall((call) => void (call === 2 && api.items.push({ ...api.items.shift(), at: ++api.time })));
  expect(await (await paged(world, api.handler, triggerOf(kind, 'oldestFirst'))).ran()).toEqual([1, 2, 3]);
});

test('after a shift of more than a page the cursor stays, and moves on with the next poll', async () => {
  const api = listOf(9, 'oldestFirst', 2);
  api.onCall((call) => void (call === 4 && deleteFirst(api, 4)));
  const { poll, ran, asked } = await paged(world, api.handler, triggerOf('page', 'oldestFirst'));
  asked();
  await poll();
  expect([asked()[0], sorted(await ran())]).toEqual(['?p=1', upTo(9)]);
  await poll();
  expect(asked()[0]).toBe(`?since=${api.time}&p=1`);
});

test.each(cases)('by %s, %s, with %s, every item that stays is run once', async (kind, order, cursor) => {
  const deletions = fc.array(fc.nat(3), { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(deletions, fc.integer({ min: 1, max: 4 }), async (counts, size) => {
    const api = listOf(20, order, size);
    api.onCall((call) => void (call > 1 && deleteFirst(api, counts[call - 2] ?? 0)));
    const { poll, ran } = await paged(world, api.handler, triggerOf(kind, order, cursor));
    api.onCall();
    await poll();
    const ids = await ran();
    expect(ids).toEqual(expect.arrayContaining(api.items.map(({ id }) => id)));
    expect(new Set(ids).size).toBe(ids.length);
  });
  await fc.assert(property, { numRuns: 3 });
});
