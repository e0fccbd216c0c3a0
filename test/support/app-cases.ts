// Tests a built-in app from a table. Every request goes to a partner on loopback, whatever host the manifest names.
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { parseYaml } from '../../src/apps/manifest/manifest-text.js';
import { BuiltInApps } from '../../src/apps/registry/built-in-apps.js';
import { RecordLocks } from '../../src/journal/record-locks.js';
import { HttpClient } from '../../src/platform/http/http-client.js';
import type { Call } from './partner.js';
import { reply, sharedWorld, type World } from './world.js';

/** What the service answers. Anything else in a list of answers is the JSON body of a 200. */
export class Answer {
  constructor(
    readonly status: number,
    readonly body?: unknown,
    readonly headers: Record<string, string> = {},
  ) {}
}

export const answer = (status, body?, headers?) => new Answer(status, body, headers);

/** A file to give as an input. */
export function file(name, text, type = 'text/plain') {
  return { name, type, size: Buffer.byteLength(text), content: Buffer.from(text).toString('base64') };
}

/** The token that every OAuth or service-account sign-in gets. Such a request is not among a row's `requests`. */
export const ACCESS_TOKEN = 'access-token-of-the-test';

/** All of it must be exactly so, except that the request may have more headers. A repeated name has a list. */
export interface ExpectedRequest {
  /** By default GET. */
  method?: string;
  /** The service's real URL, with its query or without. */
  url: string;
  query?: object;
  headers?: object;
  json?: unknown;
  form?: object;
  /** A file part is `{ name, type, text }`. */
  multipart?: object;
  text?: unknown;
}

interface Exchanges {
  /** Tells two rows of one action apart. */
  name?: string;
  /** In place of the app's connection fields. */
  fields?: object;
  answers?: unknown[];
  requests?: ExpectedRequest[];
  /** A part of the message, or `{ type, message }`. */
  error?: string | { type?: string; message?: string };
}

interface LookupRow extends Exchanges {
  /** The action or the event whose form asks. */
  action?: string;
  event?: string;
  input?: object;
  q?: string;
}

export interface AppCases {
  /** The connection's form, as a user fills it in. Leave it out for an app without a connection. */
  fields?: object;
  /** Saving the connection runs its check. */
  checks?: Exchanges[];
  /** `output` is what later steps read as the body. */
  actions?: (Exchanges & { action: string; input?: object; output?: unknown })[];
  choices?: (LookupRow & { choices: string; items?: { value: string; label: string }[] })[];
  /** Each of `shown` is a part of a field, such as `{ name, label }`. */
  dynamicFields?: (LookupRow & { dynamicFields: string; shown?: object[] })[];
}

function byName(entries: Iterable<[string, unknown]>) {
  const lists = new Map<string, unknown[]>();
  for (const [name, value] of entries) lists.set(name, [...(lists.get(name) ?? []), value]);
  return Object.fromEntries([...lists].map(([name, values]) => [name, values.length === 1 ? values[0] : values]));
}

async function bodyOf({ headers, bytes, text, json }: Call) {
  const type = headers['content-type'] ?? '';
  if (bytes.length === 0) return {};
  if (/^application\/(.+\+)?json/.test(type)) return { json };
  if (type.startsWith('application/x-www-form-urlencoded')) return { form: byName(new URLSearchParams(text)) };
  if (!type.startsWith('multipart/form-data')) return { text };
  const parts: [string, unknown][] = [];
  for (const [name, part] of await new Response(bytes, { headers: { 'content-type': type } }).formData()) {
    parts.push([name, typeof part === 'string' ? part : { name: part.name, type: part.type, text: await part.text() }]);
  }
  return { multipart: byName(parts) };
}

/** Plays every service for one Sheaf, whose requests then reach nothing but the world's partner. */
export class Services {
  /** With the URLs that Sheaf meant. */
  calls: Call[] = [];
  tokenCalls: Call[] = [];
  /** They are used up in turn. */
  answers: unknown[] = [];

  constructor(world: World) {
    const route = world.partner.route((call, response) => {
      const [, scheme, rest] = /^\/[^/]+\/(https?)\/(.*)$/.exec(call.url.pathname) ?? [];
      const meant = { ...call, url: new URL(`${scheme}://${rest}${call.url.search}`) };
      if (/(^|&)grant_type=/.test(call.text)) {
        this.tokenCalls.push(meant);
        return reply(200, { access_token: ACCESS_TOKEN, expires_in: 3600 })(call, response);
      }
      this.calls.push(meant);
      const given =
        this.answers.length > 0 ? this.answers.shift() : answer(599, { error: 'The test has no answer left' });
      const { status, body, headers } = given instanceof Answer ? given : answer(200, given);
      const redirect = Object.keys(headers).find((name) => name.toLowerCase() === 'location');
      const local = redirect && status >= 300 && { [redirect]: onLoopback(new URL(headers[redirect], meant.url)).href };
      reply(status, body, { ...headers, ...local })(call, response);
    });
    const onLoopback = (url: URL) =>
      new URL(`${route.url}/${url.protocol.slice(0, -1)}/${url.host}${url.pathname}${url.search}`);

    const client = world.services[0].app.get(HttpClient);
    const send = client.send.bind(client);
    client.send = (request) => {
      const { url, credentials } = request;
      const isOwn = credentials?.origin === url.origin;
      return send({
        ...request,
        url: onLoopback(url),
        mayRedirectTo: () => true,
        credentials: isOwn ? { ...credentials, origin: world.partner.origin } : undefined,
      });
    };
  }

  /** Forgets the calls so far. */
  willAnswer(answers: unknown[] = []) {
    this.calls = [];
    this.answers = [...answers];
  }

  async expectRequests(requests: ExpectedRequest[] = []) {
    const sent = [];
    for (const call of this.calls) {
      const { method, url, headers } = call;
      sent.push({
        method,
        url: url.origin + url.pathname,
        query: byName(url.searchParams),
        headers,
        ...(await bodyOf(call)),
      });
    }
    const expected = requests.map(({ method = 'GET', url, query, headers = {}, ...body }) => ({
      method,
      url: url.split('?')[0],
      query: { ...byName(new URL(url).searchParams), ...query },
      headers: expect.objectContaining(
        byName(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
      ),
      ...body,
    }));
    expect(sent).toEqual(expected);
  }
}

function expectError(error, expected: Exchanges['error']) {
  if (!expected) return expect(error).toBeNull();
  const { type, message = '' } = typeof expected === 'string' ? { type: undefined, message: expected } : expected;
  expect(error).toMatchObject({ message: expect.stringContaining(message), ...(type && { type }) });
}

/** What is refused when it is saved counts as a `config` error. */
const orRefusal = ({ status, body }) => (status < 300 ? body : { error: { type: 'config', message: body.detail } });

/**
 * Declares the tests of `apps/<id>/app.yaml`. What it gives is filled in before they run, for more tests in the same
 * file, such as those of the app's events.
 */
export function testApp(id: string, cases: AppCases) {
  const world = sharedWorld();
  const rig = { world, me: undefined, services: undefined as Services, connectionId: null, manifest: undefined };
  const { checks = [], actions = [], choices = [], dynamicFields = [] } = cases;

  async function connect(fields, answers = checks[0]?.answers) {
    rig.services.willAnswer(answers);
    // The service's rate limit would only make the tests wait.
    const rateLimit = { requests: 1_000_000, perSeconds: 1 };
    return orRefusal(await rig.me.raw('POST', '/connections', { name: id, app: id, fields, rateLimit }));
  }

  async function post(path, bodyFor, row: Exchanges) {
    const connectionId = row.fields ? (await connect(row.fields)).id : rig.connectionId;
    rig.services.willAnswer(row.answers);
    const result = orRefusal(await rig.me.raw('POST', path, bodyFor(connectionId)));
    expectError(result.error, row.error);
    await rig.services.expectRequests(row.requests);
    return result;
  }

  /** A trial takes no lock, so this runs the step in an execution. */
  async function expectLock(step, event, { answers }: Exchanges) {
    const take = vi.spyOn(world.services[0].app.get(RecordLocks), 'take');
    const bundle = await rig.me.bundle({ steps: [step] });
    rig.services.willAnswer(answers);
    await bundle.run(event);
    await bundle.stop();
    expect(take).toHaveBeenCalled();
    take.mockRestore();
  }

  function lookUp(path, { action, event, input, q, ...row }: LookupRow) {
    return post(`/apps/${id}/${path}`, (connectionId) => ({ connectionId, action, event, input, q }), row);
  }

  beforeAll(async () => {
    rig.services = new Services(world);
    rig.me = await world.user();
    rig.manifest = await parseYaml(await new BuiltInApps().text(id));
    if (!cases.fields) return;
    const connection = await connect(cases.fields);
    expect(connection.id, connection.error?.message).toBeDefined();
    rig.connectionId = connection.id;
  });

  describe(id, () => {
    test('has a row for its check, and for each action and list', () => {
      const { manifest } = rig;
      expect(checks.length > 0).toBe(manifest.connection?.check !== undefined);
      expect(actions.map((row) => row.action)).toEqual(expect.arrayContaining(Object.keys(manifest.actions ?? {})));
      expect(choices.map((row) => row.choices)).toEqual(expect.arrayContaining(Object.keys(manifest.choices ?? {})));
      const tested = dynamicFields.map((row) => row.dynamicFields);
      expect(tested).toEqual(expect.arrayContaining(Object.keys(manifest.dynamicFields ?? {})));
    });

    for (const row of checks) {
      test(`check ${row.name ?? ''}`, async () => {
        expectError((await connect(row.fields ?? cases.fields, row.answers ?? [])).error, row.error);
        await rig.services.expectRequests(row.requests);
      });
    }

    for (const { action, input = {}, ...row } of actions) {
      test(`${action} ${row.name ?? ''}`, async () => {
        // The values come from an event, as most do, and so braces in them are no templates.
        const mapped = Object.fromEntries(Object.keys(input).map((name) => [name, `{{ trigger.body.\`${name}\` }}`]));
        const step = { key: 'a', type: 'action', app: id, action, input: action === 'anyRequest' ? input : mapped };
        const bodyFor = (connectionId) => ({
          stepKey: 'a',
          steps: [{ ...step, connectionId }],
          event: { body: input },
        });
        const { output, response } = await post('/steps/run', bodyFor, row);
        if (row.error) return;
        const { result, lock } = rig.manifest.actions?.[action] ?? {};
        expect(result || !response ? output : response.body).toEqual(row.output);
        if (lock) await expectLock({ ...step, connectionId: rig.connectionId }, input, row);
      });
    }

    for (const row of choices) {
      test(`choices ${row.choices} ${row.name ?? ''}`, async () => {
        expect((await lookUp(`choices/${row.choices}`, row)).items).toEqual(row.items ?? []);
      });
    }

    for (const row of dynamicFields) {
      test(`dynamic fields ${row.dynamicFields} ${row.name ?? ''}`, async () => {
        expect((await lookUp(`fields/${row.dynamicFields}`, row)).fields).toMatchObject(row.shown ?? []);
      });
    }
  });
  return rig;
}
