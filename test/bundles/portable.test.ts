import { expect, test } from 'vitest';
import { httpStep, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const connect = (user, name, baseUrl, token) =>
  user.post('/connections', { name, baseUrl, auth: { type: 'bearer', token } });

test("an export runs for another user, through that user's connection of the same name or the one they choose", async () => {
  const [author, reader, target] = [await world.user(), await world.user(), world.partner.route()];
  const { id: connectionId } = await connect(author, 'CRM', target.url, 'token-of-author');
  const original = await author.bundle({ steps: [httpStep('send', '/leads', { connectionId })] });
  const file = await author.get(`${original.path}/export`);
  expect(JSON.stringify(file)).not.toMatch(/token-of-author|hooks/);

  const refused = await reader.raw('POST', '/bundles/import', file);
  expect(refused.body.errors).toMatchObject([
    { field: 'steps[0].request.connectionId', message: expect.stringContaining('"CRM"') },
  ]);

  const [named, chosen] = [
    await connect(reader, 'CRM', target.url, 'one'),
    await connect(reader, 'Other', target.url, 'two'),
  ];
  const byName = await reader.post('/bundles/import', file);
  const byChoice = await reader.post('/bundles/import', { ...file, use: { [connectionId]: chosen.id } });
  expect([byName, byChoice].map(({ steps }) => steps[0].request.connectionId)).toEqual([named.id, chosen.id]);
  expect(byName).toMatchObject({ name: original.name, status: 'stopped' });
  expect((await reader.raw('POST', '/bundles/import', { ...file, use: { [connectionId]: connectionId } })).status).toBe(
    400,
  );
});

test('a secret typed into a step is left out, and the import names where to type it again', async () => {
  const me = await world.user();
  const bundle = await me.bundle({
    steps: [httpStep('send', world.partner.origin, { headers: { authorization: 'Bearer typed-in' } })],
  });
  const file = await me.get(`${bundle.path}/export`);
  expect(JSON.stringify(file)).not.toContain('typed-in');
  expect((await me.raw('POST', '/bundles/import', file)).body.errors).toMatchObject([
    { field: 'steps[0].request.headers.authorization' },
  ]);
});
