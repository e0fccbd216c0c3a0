import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteBudget } from '../../src/platform/bodies/byte-budget.js';
import { HOUR, MINUTE, sharedWorld, until } from '../support/world.js';
import { hookIn, JSON_TYPE, refusalsOf } from './webhook-support.js';

const LIMIT = 300_000;
const world = sharedWorld({
  env: {
    MAX_BODY_BYTES: `${LIMIT}`,
    MAX_WEBHOOK_BYTES_HELD: '1000000',
    MAX_WEBHOOK_WAIT_MS: '200',
    MAX_UNFINISHED_EXECUTIONS: '5',
  },
});
const GZIP = { ...JSON_TYPE, 'content-encoding': 'gzip' };
const sized = (bytes) => `"${'x'.repeat(bytes - 2)}"`;

test.each([
  ['broken JSON', '{"password":"hunter2', JSON_TYPE, 400, 'body_unreadable', /JSON/],
  ['broken gzip', 'plain', GZIP, 400, 'body_unreadable', /gzip/],
  ['a long body', sized(LIMIT + 1), JSON_TYPE, 413, 'body_too_large', /MAX_BODY_BYTES/],
  ['a body that unpacks too long', gzipSync(sized(LIMIT + 1)), GZIP, 413, 'body_too_large', /300000 bytes/],
  ['a deep body', '['.repeat(201) + ']'.repeat(201), JSON_TYPE, 413, 'body_too_large', /MAX_BODY_DEPTH/],
])('%s is refused, and the history names the cause', async (_, body, headers, status, cause, message) => {
  const { bundle } = await hookIn(world);
  expect(await bundle.post(body, headers)).toMatchObject({ status, body: { code: cause } });
  const refusals = await refusalsOf(bundle);
  expect(refusals).toMatchObject([{ status, cause, message: expect.stringMatching(message), count: 1 }]);
  expect(refusals[0].message).not.toContain('hunter2');
});

test.each([10, 65_536, 65_537, LIMIT])('%i bytes arrive whole: plain, packed or in chunks', async (bytes) => {
  const { user, bundle } = await hookIn(world);
  const chunked = { method: 'POST', headers: JSON_TYPE, body: new Blob([sized(bytes)]).stream(), duplex: 'half' };
  const answers = [
    (await bundle.post(sized(bytes))).body,
    (await bundle.post(gzipSync(sized(bytes)), GZIP)).body,
    await (await fetch(bundle.webhookUrl, chunked)).json(),
  ];
  for (const { executionId } of answers) expect((await user.settled(executionId)).trigger.body).toHaveLength(bytes - 2);
});

test('a body in chunks is refused once it passes the limit', async () => {
  const { bundle } = await hookIn(world);
  const body = new Blob([sized(10 * LIMIT)]).stream();
  expect((await fetch(bundle.webhookUrl, { method: 'POST', body, duplex: 'half' })).status).toBe(413);
  expect(await refusalsOf(bundle)).toMatchObject([{ cause: 'body_too_large' }]);
});

test('a full backlog shows in the history', async () => {
  const { bundle } = await hookIn(world, {}, { start: false });
  for (let sent = 0; sent < 5; sent++) await bundle.send();
  expect((await bundle.post('{}')).status).toBe(503);
  expect(await refusalsOf(bundle)).toMatchObject([{ cause: 'backlog_full', status: 503 }]);
});

test('a flood is one entry for each cause and hour', async () => {
  const { bundle } = await hookIn(world);
  const createdAt = world.clock.in(0);
  await Promise.all(
    Array.from({ length: 60 }, (_, at) => bundle.post(at % 3 ? '{' : '['.repeat(300) + ']'.repeat(300))),
  );
  await world.advance(MINUTE);
  const lastAt = world.clock.in(0);
  await bundle.post('{');
  await world.advance(HOUR);
  await bundle.post('{');
  const refusals = await refusalsOf(bundle);
  expect(refusals.map(({ count }) => count).sort()).toEqual([1, 20, 41]);
  expect(refusals.find(({ count }) => count === 41)).toMatchObject({ createdAt, lastAt });
});

test("a stalled upload holds up only its own bundle's large bodies, and frees its room when cut", async () => {
  const [{ bundle }, other] = [await hookIn(world), await hookIn(world)];
  const stalled = request(bundle.webhookUrl, { method: 'POST', headers: { 'content-length': LIMIT } });
  stalled.write('"x');
  const busy = await until(async () => {
    const answer = await bundle.post('{'.padEnd(LIMIT));
    return answer.status === 503 && answer;
  });
  expect([busy.body.code, busy.headers.get('retry-after')]).toEqual(['busy', '10']);
  expect((await bundle.post('{}')).status).toBe(200);
  expect((await other.bundle.post(sized(LIMIT))).status).toBe(200);
  await once(stalled.destroy(), 'error');
  await until(async () => (await bundle.post(sized(LIMIT))).status === 200);
  expect(await refusalsOf(bundle)).toContainEqual(expect.objectContaining({ cause: 'busy' }));
});

test('a budget is never overdrawn, and all work gets its turn, whether the work before it fails or not', async () => {
  const work = fc.record({ owner: fc.constantFrom('a', 'b', 'c'), bytes: fc.nat(60), fails: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(work), async (works) => {
      const budget = new ByteBudget({ bytes: 100, bytesPerOwner: 60 });
      const held = { a: 0, b: 0, c: 0 };
      const run = ({ owner, bytes, fails }) =>
        budget.holding(owner, bytes, async () => {
          held[owner] += bytes;
          expect(held[owner]).toBeLessThanOrEqual(60);
          expect(held.a + held.b + held.c).toBeLessThanOrEqual(100);
          await new Promise(setImmediate);
          held[owner] -= bytes;
          if (fails) throw new Error('failed');
        });
      const results = await Promise.allSettled(works.map(run));
      expect(results.map(({ reason }) => reason?.message)).toEqual(
        works.map(({ fails }) => (fails ? 'failed' : undefined)),
      );
    }),
  );
});
