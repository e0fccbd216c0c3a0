import { expect, test } from 'vitest';
import { ownWorld, sharedWorld, until } from '../support/world.js';

const world = sharedWorld({ env: { MAX_BODY_BYTES: '2000' } });

test.each([
  ['GET', '/nowhere', 404, 'nowhere', undefined],
  ['GET', '/bundles/7', 404, 'no such', undefined],
  ['GET', '/bundles?limit=201', 400, 'limit', undefined],
  ['GET', '/bundles?cursor=x', 400, 'cursor', undefined],
  ['GET', '/bundles?colour=red', 400, 'colour', undefined],
  ['POST', '/bundles', 400, 'JSON', '{"name":'],
  ['POST', '/bundles', 400, 'name: is required', undefined],
  ['POST', '/bundles', 413, 'MAX_BODY_BYTES', { name: 'x'.repeat(2000) }],
])('%s %s is a %i problem that says "%s"', async (method, path, status, detail, body) => {
  const answer = await world.admin.raw(method, path, body);
  expect(answer.headers.get('content-type')).toContain('application/problem+json');
  expect(answer).toMatchObject({
    status,
    body: { status, code: expect.any(String), detail: expect.stringContaining(detail) },
  });
});

test('pages go newest first, unmoved by what is added or deleted meanwhile', async () => {
  const user = await world.user();
  const add = (name) => user.post('/bundles', { name, trigger: { type: 'webhook' }, steps: [] });
  for (const name of 'abcd') await add(name);
  const first = await user.get('/bundles?limit=2');
  await add('e');
  await user.delete(`/bundles/${first.items[1].id}`);
  const second = await user.get(`/bundles?limit=2&cursor=${first.nextCursor}`);
  expect([...first.items, ...second.items].map(({ name }) => name).join('')).toBe('dcba');
  expect(second.nextCursor).toBeNull();
});

test('the call limit names itself, is per user, and lifts again', async () => {
  const limited = await ownWorld({ env: { MAX_API_CALLS_PER_SECOND: '2' } });
  const [busy, calm] = [await limited.user(), await limited.user()];
  const answers = await Promise.all(Array.from({ length: 30 }, () => busy.raw('GET', '/me')));
  const refused = answers.find(({ status }) => status === 429);
  expect(refused.body.detail).toContain('MAX_API_CALLS_PER_SECOND');
  expect(refused.headers.get('retry-after')).toBe('1');
  expect((await calm.get('/me')).id).toBe(calm.id);
  await until(() => busy.get('/me'));
});
