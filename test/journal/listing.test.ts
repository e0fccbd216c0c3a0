import { expect, test } from 'vitest';
import { scene, sendInOrder } from '../runner/support.js';
import { cut, MINUTE, reply, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const idsOf = async (user, query) =>
  (await user.get(`/executions?${new URLSearchParams(query)}`)).items.map(({ id }) => id);

test('each filter picks its executions, newest first', async () => {
  const { user, bundle, routes } = await scene(world, [reply(200), reply(200)]);
  const good = await bundle.run();
  await world.advance(MINUTE);
  routes[1].handler = reply(400, 'Quota exceeded');
  const refused = await bundle.run();
  await world.advance(MINUTE);
  routes[0].handler = cut;
  const broken = await bundle.run();
  const stopped = await user.bundle({ steps: [] }, { start: false });
  const held = { id: await stopped.send() };
  for (const [query, expected] of [
    [{}, [held, broken, refused, good]],
    [{ bundleId: bundle.id }, [broken, refused, good]],
    [{ status: 'failed' }, [broken, refused]],
    [{ status: 'held, succeeded' }, [held, good]],
    [{ status: 'queued' }, []],
    [{ errorType: 'connection' }, [broken]],
    [{ stepKey: 'b' }, [refused]],
    [{ from: refused.createdAt }, [held, broken, refused]],
    [{ to: refused.createdAt }, [refused, good]],
    [{ q: 'QUOTA ex' }, [refused]],
    [{ stepKey: 'b', errorType: 'connection' }, []],
  ]) {
    expect(await idsOf(user, query), JSON.stringify(query)).toEqual(expected.map(({ id }) => id));
  }
  expect(await idsOf(world.admin, { bundleId: bundle.id })).toEqual([]);
  expect((await world.admin.raw('GET', `/executions/${good.id}`)).status).toBe(404);
});

test.each([{}, { q: '"n"' }])('pages of %j hold each execution once while more arrive', async (filter) => {
  const { user, bundle } = await scene(world, []);
  const ids = await sendInOrder(bundle, 6);
  const pages = [];
  let cursor;
  do {
    const page = await user.get(
      `/executions?${new URLSearchParams({ ...filter, limit: 2, ...(cursor && { cursor }) })}`,
    );
    pages.push(page.items.map(({ id }) => id));
    cursor = page.nextCursor;
    await bundle.send({ n: 'late' });
  } while (cursor);
  expect(pages).toHaveLength(3);
  expect(pages.flat()).toEqual(ids.reverse());
});

test('a search takes its text literally, in any letter case', async () => {
  const { user, bundle } = await scene(world, []);
  await bundle.send({ text: 'something else' });
  const texts = ['Müller', 'Привет', 'οδός', '50%_off', 'a.*(b)[c]', 'say "hi"', 'C:\\dir', '🙂'];
  const id = await bundle.send({ texts });
  for (const q of texts.flatMap((text) => [text.toUpperCase(), text.toLowerCase()])) {
    expect(await idsOf(user, { q }), q).toEqual([id]);
  }
  expect(await idsOf(user, { q: 'm.ller' })).toEqual([]);
});

test.each(['status=lost', 'errorType=x', 'bundleId=1', 'from=today', 'limit=201', 'cursor=x', 'colour=red'])(
  '%s is refused by name',
  async (query) => {
    const { status, text } = await world.admin.raw('GET', `/executions?${query}`);
    expect(status).toBe(400);
    expect(text).toContain(query.split('=')[0]);
  },
);
