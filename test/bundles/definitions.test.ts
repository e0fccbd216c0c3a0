import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { apiTrigger, httpStep, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const url = 'https://crm.example/leads';
const good = { name: 'Leads', trigger: { type: 'webhook' }, steps: [] };
const step = (request) => ({ steps: [httpStep('a', url, request)] });

test.each([
  ['name', { name: ' ' }],
  ['status', { status: 'running' }],
  ['trigger.type', { trigger: { type: 'pigeon' } }],
  ['trigger.filter', { trigger: { type: 'webhook', filter: '1 +' } }],
  ['trigger.eventId', { trigger: { type: 'webhook', eventId: '(' } }],
  ['trigger.intervalSeconds', { trigger: apiTrigger(url, { intervalSeconds: 0 }) }],
  ['trigger.items', { trigger: apiTrigger(url, { items: 'body[' }) }],
  ['trigger.request.url', { trigger: apiTrigger('/leads') }],
  ['steps', { steps: Array.from({ length: 201 }, (_, at) => httpStep(`s${at}`, url)) }],
  ['steps[1].key', { steps: [httpStep('a', url), httpStep('a', url)] }],
  ['steps[0].type', { steps: [{ key: 'a', type: 'magic' }] }],
  ['steps[0].when', { steps: [{ key: 'a', type: 'filter', when: 'steps.later.body' }] }],
  ['steps[0].request.method', step({ method: { toString: 1 } })],
  ['steps[0].request.timeoutMs', step({ timeoutMs: 99 })],
  ['steps[0].request.body', step({ body: {} })],
  ['steps[0].request.text', step({ json: {}, text: 'both' })],
  ['steps[0].request.json.name', step({ json: { name: '{{ 1 + }}' } })],
  ['steps[0].request.connectionId', step({ connectionId: randomUUID() })],
  ['policy.concurrency', { policy: { concurrency: 0 } }],
  ['policy.resendOn[0]', { policy: { resendOn: ['404'] } }],
])('a bad %s is a 400 that names it, on creating and on editing', async (field, bad) => {
  const { admin } = world;
  const { id } = await admin.post('/bundles', good);
  const refusal = { status: 400, body: { code: 'invalid_input', errors: [{ field }] } };
  expect(await admin.raw('POST', '/bundles', { ...good, ...bad })).toMatchObject(refusal);
  expect(await admin.raw('PATCH', `/bundles/${id}`, bad)).toMatchObject(refusal);
});

test('a new bundle is stopped, and has the defaults', async () => {
  expect(await world.admin.post('/bundles', { ...good, trigger: apiTrigger(url) })).toMatchObject({
    ...{ version: 1, status: 'stopped', stopReason: null, penaltyPoints: 0, nextPollAt: null, webhookUrl: null },
    trigger: { intervalSeconds: 300, request: { method: 'GET', timeoutMs: 10_000 } },
    policy: { concurrency: 64, resendOn: ['timeout'] },
  });
});

test('a bundle that was read can be saved back, whole or in parts, or as a copy', async () => {
  const { admin } = world;
  const read = await admin.post('/bundles', { ...good, trigger: apiTrigger(url), ...step({ json: { a: null } }) });
  const { name, trigger, steps, policy } = read;
  const path = `/bundles/${read.id}`;
  expect(await admin.patch(path, { name, trigger, steps, policy })).toEqual(read);
  expect(await admin.patch(path, { ...read, name: 'New' })).toEqual({ ...read, name: 'New', version: 2 });
  expect(await admin.post('/bundles', read)).toEqual({ ...read, id: expect.not.stringContaining(read.id) });
});
