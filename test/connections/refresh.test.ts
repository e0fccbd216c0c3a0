import { beforeAll, expect, test } from 'vitest';
import { gate, hang, HOUR, httpStep, sharedWorld, until } from '../support/world.js';
import { oauthSetup, viaSecond } from './support.js';

const world = sharedWorld();
beforeAll(() => world.serve().then(() => {}));

async function expiredBehindGate() {
  const setup = await oauthSetup(world);
  const held = gate();
  setup.oauth.tokenRoute.handler = held.handler;
  await world.advance(HOUR);
  return { ...setup, held };
}

test('64 executions and a second process make one refresh, which holds up no other bundle and survives an edit', async () => {
  const { user, oauth, bundle, path, held } = await expiredBehindGate();
  const ids = await Promise.all(Array.from({ length: 64 }, () => bundle.send()));
  await until(async () => held.waiting === 1 && (await bundle.executions('status=running')).length === 64);
  const others = [viaSecond(world, user, `${path}/check`), user.patch(path, { name: 'Edited' })];
  await until(async () => (await user.get(path)).name === 'Edited');
  const other = await user.bundle({ steps: [httpStep('a', world.partner.route().url)] });
  expect((await other.run()).status).toBe('succeeded');

  held.open(oauth.issue);
  for (const id of ids) expect((await user.settled(id)).status).toBe('succeeded');
  expect(await Promise.all(others)).toMatchObject([{ error: null }, { error: null }]);
  expect(oauth.tokenRoute.calls).toHaveLength(2);
  await world.advance(HOUR);
  expect((await bundle.run()).status).toBe('succeeded');
});

test('a rotated token is stored although the first writes fail', async () => {
  const { user, oauth, bundle, id, held } = await expiredBehindGate();
  const execution = await bundle.send();
  await until(() => held.waiting);
  await world.sql(`
    CREATE SEQUENCE writes;
    CREATE FUNCTION outage() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('writes') <= 3 THEN RAISE 'shutting down' USING ERRCODE = '57P01'; END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER outage BEFORE UPDATE OF sealed_tokens ON connections
    FOR EACH ROW WHEN (NEW.id = '${id}') EXECUTE FUNCTION outage()`);
  held.open(oauth.issue);
  expect((await user.settled(execution)).status).toBe('succeeded');
  await world.advance(HOUR);
  expect((await bundle.run()).status).toBe('succeeded');
  expect(oauth.tokenRoute.calls).toHaveLength(3);
});

test('a refresh under way cannot bring back the tokens of a client that was replaced', async () => {
  const { user, oauth, bundle, path, held } = await expiredBehindGate();
  const execution = await bundle.send();
  await until(() => held.waiting);
  await user.patch(path, { auth: oauth.auth({ clientId: 'other' }) });
  held.open(oauth.issue);
  expect((await user.settled(execution)).error.type).toBe('config');
  expect((await user.get(path)).authorized).toBe(false);
});

test("a dead process's claim is taken over", async () => {
  const { bundle, id } = await oauthSetup(world);
  await world.sql(
    `UPDATE connections SET refresh_claim = id, refresh_claimed_at = now() - interval '1 minute' WHERE id = $1`,
    [id],
  );
  await world.advance(HOUR);
  expect((await bundle.run()).status).toBe('succeeded');
});

test('a token endpoint that hangs is a timeout, which is re-sent', async () => {
  const { oauth, bundle } = await expiredBehindGate();
  oauth.tokenRoute.handler = hang;
  const message = `Timed out waiting for a response from ${oauth.tokenRoute.url}`;
  expect(await bundle.run()).toMatchObject({ status: 'retrying', error: { type: 'timeout', message } });
});
