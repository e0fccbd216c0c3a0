import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BundleStates } from '../../src/bundles/bundle-states.js';
import { Database } from '../../src/platform/database/database.js';
import { MoveStops } from '../../src/teams/moves/move-stops.js';
import { account, setPublicUrl, ticketEvent } from '../apps/events/support.js';
import { Mailbox } from '../support/mailbox.js';
import { OAuthServer } from '../support/oauth-server.js';
import { apiTrigger, DAY, gate, HOUR, httpStep, MINUTE, reply, sharedWorld, until } from '../support/world.js';
import { outcome, team } from './support.js';

const mailbox = new Mailbox();
const env: Record<string, string> = {};
beforeAll(async () => void (env.SMTP_URL = (await mailbox.up()).url));
afterAll(() => mailbox.down());
const world = sharedWorld({ env });

const MASK = '********';
const SECRET = 'hunter2-hunter2';

async function auth(route, body) {
  const headers = { 'x-requested-with': 'test', 'content-type': 'application/json' };
  const response = await fetch(`${world.origin}/auth/${route}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  const text = await response.text();
  return { status: response.status, ...(text && JSON.parse(text)) };
}
/** The same partner under another name. */
const otherOrigin = () => world.partner.origin.replace('127.0.0.1', 'localhost');
const tokenIn = (text) => /\/join#([\w-]+)/.exec(text)[1];
const mailedToken = (email) => tokenIn(mailbox.to(email).at(-1).text);
const rolesIn = async (client, path) =>
  Object.fromEntries((await client.get(`${path}/members`)).items.map(({ email, role }) => [email, role]));
const digestsOf = async (user) =>
  (await user.get('/notifications')).items.filter(({ type }) => type === 'error_digest');

describe('members', () => {
  test('the last enabled admin stays, also when two leave at once', async () => {
    const { path, admin, members } = await team(world, 'admin', 'admin');
    await world.admin.patch(`/users/${members[1].id}`, { disabled: true });
    const leaving = [admin, members[0]].map((user) => outcome(user, 'DELETE', `${path}/members/${user.id}`));
    const answers = await Promise.all(leaving);
    expect(answers.toSorted()).toEqual(['204', '409 last_admin']);
    const last = answers[0] === '204' ? members[0] : admin;
    expect(await outcome(last, 'PATCH', `${path}/members/${last.id}`, { role: 'editor' })).toBe('409 last_admin');
  });

  test('one who is removed while they create something does not become its owner', async () => {
    const {
      id,
      members: [editor],
    } = await team(world, 'editor');
    const url = world.partner.route().url;
    const manifest = { name: 'Desk', connection: { baseUrl: url } };
    const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    const creations = await world.services[0].app.get(Database).transaction(async (tx) => {
      await tx.query('SELECT FROM workspaces WHERE id = $1 FOR NO KEY UPDATE', [id]);
      const begun = [
        outcome(editor, 'POST', '/bundles', { name: 'Late', trigger: { type: 'webhook' }, steps: [] }),
        outcome(editor, 'POST', '/connections', { name: 'Late', baseUrl: url }),
        outcome(editor, 'POST', '/endpoints', { url }),
        outcome(editor, 'POST', '/apps', { manifest }),
      ];
      await until(async () => (await world.sql(waiting)).length === begun.length);
      await tx.query('DELETE FROM memberships WHERE workspace_id = $1 AND user_id = $2', [id, editor.id]);
      return begun;
    });
    expect(await Promise.all(creations)).toEqual(Array(4).fill('404 not_found'));
  });

  test('a personal workspace takes no members', async () => {
    const me = await world.user();
    const [{ id, isPersonal }] = (await me.get('/workspaces')).items;
    expect(isPersonal).toBe(true);
    const invited = { email: 'a@example.com', role: 'viewer' };
    expect(await outcome(me, 'POST', `/workspaces/${id}/members`, invited)).toBe('409 personal_workspace');
  });

  test('a download names its workspace in the query, and an object is found by its id', async () => {
    const { id, admin } = await team(world);
    const bundle = await admin.bundle({ steps: [] });
    const unnamed = admin.in('');
    expect(await outcome(unnamed, 'GET', `${bundle.path}/export`)).toBe('404 not_found');
    expect(await outcome(unnamed, 'GET', `/executions/export?workspace=${id}`)).toBe('200');
    expect(await unnamed.get(`/workspaces/locate?id=${bundle.id}`)).toEqual({ workspaceId: id });
    expect(await outcome(admin.in('nonsense'), 'GET', '/bundles')).toBe('404 not_found');
  });

  test("a provider's consent leads back to the shared workspace, and only its editor can finish it", async () => {
    const { id, admin, members } = await team(world, 'editor');
    const [editor] = members;
    const oauth = new OAuthServer(world.partner);
    const baseUrl = world.partner.route(oauth.protect()).url;
    const connection = await editor.post('/connections', { name: 'Shop', baseUrl, auth: oauth.auth() });
    const callback = await oauth.consent(editor, connection.id);
    const page = new URL((await fetch(callback, { redirect: 'manual' })).headers.get('location'));
    const named = page.pathname.split('/').at(-1);
    expect(await editor.in('').get(`/workspaces/locate?id=${named}`)).toEqual({ workspaceId: id });
    expect((await oauth.finish(admin, named, callback)).status).toBe(400);
    expect((await oauth.finish(editor, named, callback)).body).toMatchObject({ authorized: true });
  });

  test('a limited key has one workspace, the lower of two roles, and ends with the membership', async () => {
    const {
      id,
      path,
      admin,
      members: [editor],
    } = await team(world, 'editor');
    const limit = { name: 'CI', workspaceId: id };
    expect(await outcome(editor, 'POST', '/me/keys', { ...limit, role: 'admin' })).toBe('403 role_too_low');
    const key = editor.withKey((await editor.post('/me/keys', { ...limit, role: 'operator' })).apiKey);
    const bundle = await admin.bundle({ steps: [] });
    const [personal] = (await editor.get('/workspaces')).items;

    expect((await key.get('/workspaces')).items).toMatchObject([{ id, role: 'operator' }]);
    expect(await outcome(key, 'POST', `${bundle.path}/stop`)).toBe('200');
    expect(await outcome(key, 'DELETE', bundle.path)).toBe('403 role_too_low');
    expect(await outcome(key.in(personal.id), 'GET', '/bundles')).toBe('404 not_found');
    expect(await outcome(key, 'POST', '/me/keys', { name: 'Wider' })).toBe('403 key_limited');
    expect(await outcome(key, 'DELETE', `${path}/members/${editor.id}`)).toBe('403 key_limited');
    await admin.patch(`${path}/members/${editor.id}`, { role: 'viewer' });
    expect(await outcome(key, 'POST', `${bundle.path}/start`)).toBe('403 role_too_low');
    await admin.delete(`${path}/members/${editor.id}`);
    await admin.post(`${path}/members`, { email: editor.email, role: 'editor' });
    expect(await outcome(key, 'GET', '/bundles')).toBe('401 unauthorized');
  });
});

describe('invitations', () => {
  const password = 'a long password';

  test('a mailed one makes an account for its address alone, once, and the inviter never sees its token', async () => {
    const { id, path, admin } = await team(world);
    const invited = await admin.post(`${path}/members`, { email: ' Ann@Example.com', role: 'Editor' });
    expect(invited).toMatchObject({ status: 'mailed', email: 'ann@example.com', url: null });
    const token = mailedToken('ann@example.com');
    expect(await world.dump()).not.toContain(token);
    expect(await outcome(await world.user(), 'POST', '/invitations/accept', { token })).toBe('403 other_address');
    expect(await auth('sign-up', { token, password })).toEqual({ status: 200, workspaceId: id });
    expect(await auth('sign-up', { token, password })).toMatchObject({ code: 'link_expired' });
    expect(await rolesIn(admin, path)).toMatchObject({ 'ann@example.com': 'editor' });
  });

  test('a link admits one user, and makes an account only by way of the mailbox', async () => {
    const { path, admin } = await team(world);
    const makeLink = async () => tokenIn((await admin.post(`${path}/invitations`, { role: 'operator' })).url);
    const [token, user] = [await makeLink(), await world.user()];
    await admin.post('/invitations/accept', { token });
    await user.post('/invitations/accept', { token });
    expect(await outcome(await world.user(), 'POST', '/invitations/accept', { token })).toBe('400 link_expired');

    const link = await makeLink();
    await auth('mail-invitation', { token: link, email: 'bo@example.com' });
    const earlier = mailedToken('bo@example.com');
    await auth('mail-invitation', { token: link, email: 'cy@example.com' });
    expect(await auth('sign-up', { token: link, password })).toMatchObject({ code: 'address_unproven' });
    expect(await auth('sign-up', { token: earlier, password })).toMatchObject({ code: 'link_expired' });
    await auth('sign-up', { token: mailedToken('cy@example.com'), password });
    expect(await rolesIn(admin, path)).toEqual({
      [admin.email]: 'admin',
      [user.email]: 'operator',
      'cy@example.com': 'operator',
    });
  });

  test('one that cannot be mailed waits for the account, and only an admin of Sheaf gets its link', async () => {
    const { path, admin } = await team(world);
    mailbox.refused.set('di@example.com', 550);
    const invited = { email: 'di@example.com', role: 'viewer' };
    expect(await admin.post(`${path}/members`, invited)).toMatchObject({ status: 'pending', url: null });
    const own = await world.admin.post('/workspaces', { name: 'Ours' });
    expect((await world.admin.post(`/workspaces/${own.id}/members`, invited)).url).toContain('/join#');
    await world.user({ email: 'di@example.com' });
    expect(await rolesIn(admin, path)).toMatchObject({ 'di@example.com': 'viewer' });
    expect((await admin.get(`${path}/invitations`)).items).toEqual([]);
  });

  test('one ends when it is revoked, when its inviter stops being an admin, and after a week', async () => {
    const {
      path,
      admin,
      members: [other],
    } = await team(world, 'admin');
    const make = (inviter) => inviter.post(`${path}/invitations`, { role: 'admin' });
    const links = [await make(admin), await make(other), await make(admin)];
    const statuses = () =>
      Promise.all(links.map(async ({ url }) => (await auth('read-invitation', { token: tokenIn(url) })).status));
    await admin.delete(`${path}/invitations/${links[0].id}`);
    await admin.patch(`${path}/members/${other.id}`, { role: 'editor' });
    expect(await statuses()).toEqual([400, 400, 200]);
    await world.advance(7 * DAY);
    expect(await statuses()).toEqual([400, 400, 400]);
  });
});

describe('secrets', () => {
  test('below an editor, nobody reads a webhook URL or a secret that is repeated under a plain name', async () => {
    const { admin, members } = await team(world, 'viewer', 'operator', 'editor');
    const { url } = world.partner.route();
    const appHook = `${url}/hooks/apps/${'t'.repeat(32)}`;
    const steps = [
      httpStep('a', url, { headers: { authorization: SECRET }, json: { code: SECRET } }),
      httpStep('b', appHook),
    ];
    const bundle = await admin.bundle({ steps });
    const reads = ['/bundles', '/overview', bundle.path, `${bundle.path}/export`, `${bundle.path}/versions/1`];
    for (const member of members.slice(0, 2)) {
      const text = JSON.stringify(await Promise.all(reads.map(member.get)));
      for (const secret of [SECRET, bundle.webhookUrl, appHook]) expect(text).not.toContain(secret);
    }
    expect((await members[1].post(`${bundle.path}/stop`)).webhookUrl).toBeNull();
    expect((await members[2].get(bundle.path)).webhookUrl).toBe(bundle.webhookUrl);
  });

  test.each([`/{{ $base64encode("?token=${MASK}&") }}`, `/<token>${MASK}</token>`])(
    'a mask in %s gets no stored secret',
    async (path) => {
      const me = await world.user();
      const { url } = world.partner.route();
      const bundle = await me.bundle({ steps: [httpStep('a', `${url}?token=${SECRET}`)] });
      const steps = [httpStep('a', url + path)];
      expect(await outcome(me, 'POST', '/steps/preview', { bundleId: bundle.id, stepKey: 'a', steps })).toBe(
        '400 invalid_input',
      );
      expect(await outcome(me, 'PATCH', bundle.path, { steps })).toBe('400 invalid_input');
    },
  );

  test('a connection keeps its origin while an unfinished execution would send a typed secret through it', async () => {
    const me = await world.user();
    const connection = await me.post('/connections', { name: 'CRM', baseUrl: world.partner.route().url });
    const send = httpStep('a', '/', { connectionId: connection.id, headers: { authorization: SECRET } });
    const bundle = await me.bundle({ steps: [{ key: 'ok', type: 'wait', for: '1 day' }, send] });
    const { id } = await bundle.run();
    await bundle.edit({ steps: [] });
    const move = () => outcome(me, 'PATCH', `/connections/${connection.id}`, { baseUrl: otherOrigin() });
    expect(await move()).toBe('409 carries_secrets');
    await me.post(`/executions/${id}/cancel`);
    expect(await move()).toBe('200');
  });

  test("an app's new address gets no earlier version's secret, through an execution or a restore", async () => {
    const me = await world.user();
    const manifest = (url) => ({
      name: 'Shop',
      actions: {
        send: {
          label: 'Send',
          input: { token: { type: 'string' } },
          request: { method: 'POST', url, json: '{{ input }}' },
        },
      },
    });
    const app = await me.post('/apps', { manifest: manifest(world.partner.route().url) });
    const bundle = await me.bundle({
      steps: [
        { key: 'ok', type: 'wait', for: '1 day' },
        { key: 'a', type: 'action', app: app.id, action: 'send', input: { token: SECRET } },
      ],
    });
    const { id } = await bundle.run();
    await bundle.edit({ steps: [] });
    const update = () => outcome(me, 'PUT', `/apps/${app.id}`, { manifest: manifest(otherOrigin()), force: true });
    expect(await update()).toBe('409 breaks_uses');
    await me.post(`/executions/${id}/cancel`);
    expect(await update()).toBe('200');
    const { body } = await me.raw('POST', `${bundle.path}/versions/1/restore`, {});
    expect(body.errors).toMatchObject([{ field: 'steps[1].input.token' }]);
  });
});

describe('owners', () => {
  const failing = () => ({ steps: [httpStep('a', world.partner.route(reply(400)).url)] });

  test("subscribers get the owner's reports, and the workspace's endpoint gets its part once", async () => {
    const {
      admin,
      members: [viewer, other],
    } = await team(world, 'viewer', 'viewer');
    const [shared, personal] = [world.partner.route(), world.partner.route()];
    await admin.post('/endpoints', { url: shared.url, events: ['error_digest'] });
    await admin.in('').post('/endpoints', { url: personal.url, events: ['error_digest'] });
    const bundle = await admin.bundle({ ...failing(), policy: { expectEvery: '30 minutes' } });
    await viewer.put(`${bundle.path}/subscribers/me`, {});
    await bundle.run();
    await world.advance(HOUR);
    const typesOf = async (user) => (await user.get('/notifications')).items.map(({ type }) => type).sort();
    for (const user of [admin, viewer]) expect(await typesOf(user)).toEqual(['bundle_silent', 'error_digest']);
    expect(await typesOf(other)).toEqual([]);
    expect([shared.calls.length, personal.calls.length]).toEqual([1, 0]);
  });

  test('a new owner gives a schedule its zone', async () => {
    const {
      admin,
      members: [editor],
    } = await team(world, 'editor');
    await editor.patch('/me', { timezone: 'Asia/Tokyo' });
    const bundle = await admin.bundle({ trigger: { type: 'schedule', cron: '0 9 * * *' }, steps: [] });
    expect(await outcome(admin, 'PUT', `${bundle.path}/owner`, { userId: (await world.user()).id })).toBe(
      '400 invalid_input',
    );
    await admin.put(`${bundle.path}/owner`, { userId: editor.id });
    const { nextRunAt, checks } = await bundle.read();
    expect([nextRunAt.slice(11, 16), checks.daily.nextAt.slice(11, 16)]).toEqual(['00:00', '03:00']);
  });

  test.each(['leaves', 'is removed', 'is disabled'])(
    'a member who %s takes nothing down, and hears no more',
    async (how) => {
      const {
        id,
        path,
        admin,
        members: [editor],
      } = await team(world, 'editor');
      const [own, followed] = [await editor.bundle(failing()), await admin.bundle(failing())];
      const personal = await editor.in('').bundle({ steps: [] });
      await editor.post('/endpoints', { url: world.partner.route().url });
      await editor.post('/connections', { name: 'CRM', baseUrl: world.partner.route().url });
      await editor.put(`${followed.path}/subscribers/me`, {});
      for (const bundle of [own, followed]) await bundle.run();

      if (how === 'is disabled') await world.admin.patch(`/users/${editor.id}`, { disabled: true });
      else await (how === 'leaves' ? editor : admin).delete(`${path}/members/${editor.id}`);
      await world.advance(HOUR);
      await world.admin.patch(`/users/${editor.id}`, { disabled: false });
      expect((await admin.get(own.path)).status).toBe('running');
      expect((await personal.read()).status).toBe(how === 'is disabled' ? 'stopped' : 'running');
      for (const table of ['bundles', 'connections', 'endpoints']) {
        expect(await world.sql(`SELECT DISTINCT owner_id FROM ${table} WHERE workspace_id = $1`, [id])).toEqual([
          { owner_id: admin.id },
        ]);
      }
      expect(await digestsOf(admin)).toMatchObject([{ bundles: [{ errors: 1 }, { errors: 1 }] }]);
      expect(await digestsOf(editor)).toEqual([]);
    },
  );
});

describe('a move', () => {
  async function twoWorkspaces() {
    const {
      admin: here,
      members: [colleague],
    } = await team(world, 'editor');
    const { id: workspaceId } = await here.post('/workspaces', { name: 'Other' });
    return { here, colleague, there: here.in(workspaceId), workspaceId };
  }
  const WAIT = { key: 'ok', type: 'wait', for: '1 day' };
  const decide = (user, id) => user.post(`/executions/${id}/wait`, { stepKey: 'ok', approved: true });

  test('keeps the URL, the journal, the store, files, and executions that wait or are in flight', async () => {
    const { here, colleague, there, workspaceId } = await twoWorkspaces();
    const pdf = (text) =>
      httpStep('pdf', world.partner.route(reply(200, text, { 'content-type': 'application/pdf' })).url);
    const slow = gate();
    const [service, held] = [world.partner.route(), world.partner.route(slow.handler)];
    const connection = await colleague.post('/connections', {
      name: 'CRM',
      baseUrl: service.url,
      auth: { type: 'bearer', token: SECRET },
    });
    await here.put('/variables/region', { value: 'north' });
    await here.put('/variables/unread', { value: 1 });
    const bundle = await colleague.bundle({
      steps: [
        pdf('ours'),
        { key: 'count', type: 'store', op: 'add', name: 'n', value: 1 },
        httpStep('slow', held.url),
        WAIT,
        httpStep('send', `${service.url}?region={{ vars.region }}`, {
          connectionId: connection.id,
          file: '{{ steps.pdf.body }}',
        }),
      ],
    });
    const foreign = (await (await here.bundle({ steps: [pdf('theirs')] })).run()).attempts[0].response.body.fileId;
    const first = await bundle.send();
    await until(() => held.calls.length === 1);

    const moving = here.post(`${bundle.path}/move`, { workspaceId });
    await until(async () => (await here.get(bundle.path)).status === 'stopped');
    const second = await bundle.send();
    slow.open();
    expect(await moving).toMatchObject({ status: 'running', webhookUrl: bundle.webhookUrl });

    for (const id of [first, second]) {
      await there.settled(id);
      await decide(there, id);
      await until(async () => (await there.get(`/executions/${id}`)).status === 'succeeded');
    }
    expect(held.calls).toHaveLength(2);
    const sent = service.calls.map(({ text, url, headers }) => [
      text,
      url.searchParams.toString(),
      headers.authorization,
    ]);
    expect(sent).toEqual(Array(2).fill(['ours', 'region=north', `Bearer ${SECRET}`]));
    expect((await there.get(`/store?bundleId=${bundle.id}`)).items).toMatchObject([{ value: 2 }]);
    expect((await there.get('/variables')).items).toEqual([{ name: 'region', value: 'north' }]);
    const { fileId } = (await there.get(`/executions/${first}`)).attempts[0].response.body;
    expect((await there.raw('GET', `/files/${fileId}`)).text).toBe('ours');
    await (await there.bundle({ steps: [] })).run({ fileId: foreign, fileToken: 'a guess' });
    expect(await outcome(there, 'GET', `/files/${foreign}`)).toBe('404 not_found');
    for (const path of [bundle.path, `/executions/${first}`, `/connections/${connection.id}`]) {
      expect(await outcome(here, 'GET', path)).toBe('404 not_found');
    }
    expect((await there.get(`${bundle.path}/recipients`)).owner.id).toBe(here.id);
    const latestIn = async (side) => (await side.get(`/audit?objectId=${bundle.id}`)).items[0].action;
    expect([await latestIn(here), await latestIn(there)]).toEqual(['bundle_moved_out', 'bundle_moved_in']);
  });

  test('asks what stands for a shared connection, for the secrets that go to it, and about variables', async () => {
    const { here, there, workspaceId } = await twoWorkspaces();
    const [ours, theirs] = [world.partner.route(), world.partner.route()];
    const shared = await here.post('/connections', { name: 'CRM', baseUrl: ours.url });
    const other = await there.post('/connections', { name: 'Their CRM', baseUrl: theirs.url });
    await here.put('/variables/region', { value: 'north' });
    await there.put('/variables/region', { value: 'south' });
    const request = {
      url: `/`,
      connectionId: shared.id,
      headers: { authorization: SECRET },
      text: '{{ vars.region }}',
    };
    await here.bundle({ name: 'Stays', steps: [httpStep('a', '/', { connectionId: shared.id })] });
    const bundle = await here.bundle({ steps: [WAIT, httpStep('a', '/', request)] });
    const { id } = await bundle.run();

    expect(await here.post(`${bundle.path}/move/preview`, { workspaceId })).toMatchObject({
      references: [
        {
          name: 'CRM',
          fate: 'needed',
          staysBecause: { message: 'it is also used by "Stays"' },
          choices: [{ id: other.id }],
        },
      ],
      variables: [{ name: 'region', fate: 'differs' }],
    });
    const askedFor = async (input) =>
      (await here.raw('POST', `${bundle.path}/move`, input)).body.errors.map(({ field }) => field);
    expect(await askedFor({ workspaceId })).toEqual([`use.${shared.id}`, 'useVariablesThere']);
    const answers = { workspaceId, use: { [shared.id]: other.id }, useVariablesThere: true };
    const field = 'steps[1].request.headers.authorization';
    expect(await askedFor(answers)).toEqual([field]);
    expect((await bundle.history()).map(({ type }) => type)).toEqual(['started', 'created']);

    await here.post(`${bundle.path}/move`, { ...answers, secrets: { [field]: 'typed again' } });
    await decide(there, id);
    await until(() => theirs.calls.length > 0);
    expect(theirs.calls).toMatchObject([{ text: 'south', headers: { authorization: 'typed again' } }]);
    expect(ours.calls).toEqual([]);
  });

  test("takes an own app along with its connection, and the service's webhook stays as it is", async () => {
    setPublicUrl(world, world.origin);
    const { user, desk, app, connectionId, create, push } = await account(world);
    await user.put('/variables/project', { value: 'north' });
    const bundle = await create({ input: { project: '{{ vars.project }}' } });
    await bundle.becomes({ status: 'active' });
    const { id: workspaceId } = await user.post('/workspaces', { name: 'Other' });
    const there = user.in(workspaceId);
    await user.post(`${bundle.path}/move`, { workspaceId });
    await world.advance(2000);
    await push(desk.hooks[0], [{ id: 1 }]);
    expect(desk.route.calls).toHaveLength(1);
    expect((await there.get('/executions')).items).toHaveLength(1);
    expect(await there.get(`/connections/${connectionId}`)).toMatchObject({ app });
    await there.delete(bundle.path);
    await until(() => desk.hooks.length === 0);
  });

  /** Moves a bundle whose trigger's connection stays, and gives what the bundle has run by its next poll there. */
  async function eventsAfterMove(here, bundle, answers) {
    const there = here.in(answers.workspaceId);
    for (const seen of [undefined, 'skipOlder']) {
      const { body } = await here.raw('POST', `${bundle.path}/move`, { ...answers, seen });
      expect(body.errors).toMatchObject([{ field: 'seen', message: expect.not.stringContaining('skipOlder') }]);
    }
    await here.post(`${bundle.path}/move`, { ...answers, seen: 'keep' });
    await world.idle();
    await there.post(`${bundle.path}/stop`);
    const { items } = await there.get('/executions');
    return Promise.all(items.map(async ({ id }) => (await there.get(`/executions/${id}`)).trigger.body));
  }

  test('of a polled API to another connection runs what has come since the last poll, once', async () => {
    const { here, there, workspaceId } = await twoWorkspaces();
    const data = [{ id: 1 }];
    const { url } = world.partner.route((call, response) => reply(200, { data })(call, response));
    const connect = (side) => side.post('/connections', { name: 'Shop', baseUrl: url });
    const { id: connectionId } = await connect(here);
    const bundle = await here.bundle({ trigger: apiTrigger(url, { request: { url, connectionId } }), steps: [] });
    const use = { [connectionId]: (await connect(there)).id };
    await world.idle();
    data.unshift({ id: 2 });
    expect(await eventsAfterMove(here, bundle, { workspaceId, use })).toEqual([{ id: 2 }]);
  });

  test("of an app's poll to another connection does so too", async () => {
    const { user, desk, manifest, app, connectionId, create } = await account(world, ticketEvent({ webhook: null }));
    desk.tickets = [{ id: 1 }];
    const bundle = await create();
    const { id: workspaceId } = await user.post('/workspaces', { name: 'Other' });
    const there = user.in(workspaceId);
    const copy = await there.post('/apps', { manifest: JSON.stringify(manifest) });
    const other = await there.post('/connections', { name: 'Desk', app: copy.id, fields: { token: 'other-token' } });
    const use = { [app]: copy.id, [connectionId]: other.id };
    await world.idle();
    desk.tickets.push({ id: 2 });
    expect(await eventsAfterMove(user, bundle, { workspaceId, use })).toEqual([{ id: 2 }]);
  });

  test('is refused, and stops nothing, if the bundle could not start there', async () => {
    const event = ticketEvent({ webhook: null, input: { project: { type: 'integer', required: true } } });
    const { user, create } = await account(world, { ...event, filter: undefined });
    await user.put('/variables/project', { value: 7 });
    const bundle = await create({ input: { project: '{{ vars.project }}' } });
    const { id: workspaceId } = await user.post('/workspaces', { name: 'Other' });
    await user.in(workspaceId).put('/variables/project', { value: 'north' });
    const answers = { workspaceId, useVariablesThere: true };
    expect(await outcome(user, 'POST', `${bundle.path}/move`, answers)).toBe('400 invalid_input');
    expect((await bundle.history()).map(({ type }) => type)).toEqual(['started', 'created']);
  });

  test('that a crash has cut short starts the bundle again, with the run that fell due, unless a user took over', async () => {
    const me = await world.user();
    const trigger = { type: 'schedule', cron: '0 * * * *' };
    const [left, taken, stopped] = await Promise.all([1, 2, 3].map(() => me.bundle({ trigger, steps: [] })));
    const { nextRunAt } = await left.read();
    const { app } = world.services[0];
    await app.get(Database).transaction(async (tx) => {
      for (const bundle of await app.get(BundleStates).lock(tx, [left.id, taken.id, stopped.id])) {
        await app.get(MoveStops).begin(tx, bundle);
      }
    });
    await taken.start();
    await taken.stop();
    await stopped.stop();
    await world.setTime(Date.parse(nextRunAt) + MINUTE);
    const statuses = await Promise.all([left, taken, stopped].map(async (bundle) => (await bundle.read()).status));
    expect(statuses).toEqual(['running', 'stopped', 'stopped']);
    const runs = await left.executions();
    expect(runs).toHaveLength(1);
    expect((await me.get(`/executions/${runs[0].id}`)).trigger.body.scheduledAt).toBe(nextRunAt);

    const { id: workspaceId } = await me.post('/workspaces', { name: 'Other' });
    const planned = (await left.read()).nextRunAt;
    expect(await me.post(`${left.path}/move`, { workspaceId })).toMatchObject({
      status: 'running',
      nextRunAt: planned,
    });
    await me.in(workspaceId).post(`${left.path}/stop`);
  });

  test('is refused for a called bundle, for work on an earlier version, and for a mere viewer of the target', async () => {
    const { here, workspaceId } = await twoWorkspaces();
    const called = await here.bundle({ trigger: { type: 'call' }, steps: [] });
    const caller = await here.bundle({ steps: [WAIT, { key: 'a', type: 'call', bundleId: called.id }] });
    expect(await outcome(here, 'POST', `${called.path}/move`, { workspaceId })).toBe('409 in_use');
    await caller.run();
    await caller.edit({ steps: [] });
    expect(await outcome(here, 'POST', `${caller.path}/move`, { workspaceId })).toBe('409 earlier_version_in_use');
    const foreign = await team(world);
    await foreign.admin.post(`${foreign.path}/members`, { email: here.email, role: 'viewer' });
    expect(await outcome(here, 'POST', `${called.path}/move`, { workspaceId: foreign.id })).toBe('403 role_too_low');
  });
});

test('the audit log says who did what to which object, and holds no secret', async () => {
  const {
    path,
    admin,
    members: [editor],
  } = await team(world, 'editor');
  const { url } = world.partner.route(reply(400));
  const connection = await editor.post('/connections', { name: 'CRM', baseUrl: url });
  await editor.patch(`/connections/${connection.id}`, { auth: { type: 'bearer', token: SECRET } });
  await editor.put('/variables/crmToken', { value: SECRET });
  const bundle = await editor.bundle({ name: 'Orders', steps: [httpStep('a', `${url}?token=${SECRET}`)] });
  await editor.post(`/executions/${(await bundle.run()).id}/resend`);
  await editor.raw('PATCH', bundle.path, { [SECRET]: 1 });
  await admin.delete(bundle.path);
  const link = await admin.post(`${path}/invitations`, { role: 'viewer' });

  const { items } = await admin.get('/audit');
  expect(items.toReversed().map(({ user, text, object }) => [user.id === admin.id, text, object.name])).toEqual([
    [true, 'Created the workspace', 'Client'],
    [true, 'Invited', editor.email],
    [false, 'Created the connection', 'CRM'],
    [false, 'Edited the connection', 'CRM'],
    [false, 'Set the variable', 'crmToken'],
    [false, 'Created the bundle', 'Orders'],
    [false, 'Started the bundle', 'Orders'],
    [false, 'Re-sent an execution of', 'Orders'],
    [true, 'Deleted the bundle', 'Orders'],
    [true, 'Made an invitation link', null],
  ]);
  expect(items[6]).toMatchObject({ keyName: 'First key', isConfirmed: true, details: { fields: ['auth'] } });
  const stored = JSON.stringify(await world.sql('SELECT * FROM audit_entries'));
  for (const secret of [SECRET, tokenIn(link.url), bundle.webhookUrl]) expect(stored).not.toContain(secret);
});
