import { expect, test } from 'vitest';
import { httpStep, reply, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const keysOf = ({ attempts }) => attempts.map(({ stepKey }) => stepKey);

function bySize(url, more = {}) {
  const paths = [
    { key: 'otherwise', steps: [httpStep('small', url)] },
    { key: 'large', when: 'trigger.body.total > 100', steps: [httpStep('large', url)] },
    { key: 'huge', when: 'trigger.body.total > 1000', steps: [httpStep('huge', url)] },
  ];
  return { key: 'size', type: 'branch', paths, ...more };
}

test.each([
  ['first', 5000, ['size', 'large', 'after']],
  ['all', 5000, ['size', 'large', 'huge', 'after']],
  ['first', 5, ['size', 'small', 'after']],
  ['all', 5, ['size', 'small', 'after']],
])('mode %s with a total of %d runs %j', async (mode, total, keys) => {
  const { url } = world.partner.route();
  const bundle = await (await world.user()).bundle({ steps: [bySize(url, { mode }), httpStep('after', url)] });
  const run = await bundle.run({ total });
  expect([run.status, keysOf(run)]).toEqual(['succeeded', keys]);
});

test('later steps read the choice and the paths that ran, and a filter ends only its path', async () => {
  const [inner, after] = [world.partner.route(reply(200, { id: 7 })), world.partner.route()];
  const path = [httpStep('a', inner.url), { key: 'no', type: 'filter', when: 'false' }, httpStep('b', inner.url)];
  const json = { chosen: '{{ steps.fork.body }}', a: '{{ steps.a.body.id }}', b: '{{ steps.b.body.id }}' };
  const steps = [
    { key: 'fork', type: 'branch', paths: [{ key: 'only', steps: path }] },
    httpStep('after', after.url, { json }),
  ];
  expect((await (await (await world.user()).bundle({ steps })).run()).status).toBe('succeeded');
  expect(after.calls[0].json).toEqual({ chosen: ['only'], a: 7 });
});

test('a resend stays on the path that was taken, and is refused once the step is in another', async () => {
  const [me, target] = [await world.user(), world.partner.route(reply(500))];
  const fork = (first, second, when) => [
    {
      key: 'fork',
      type: 'branch',
      paths: [
        { key: 'one', when, steps: first },
        { key: 'two', steps: second },
      ],
    },
  ];
  const send = [httpStep('send', target.url)];
  const bundle = await me.bundle({ steps: fork(send, [], 'true') });
  const { id } = await bundle.run();

  await bundle.edit({ steps: fork([], send, 'true') });
  expect((await me.raw('POST', `/executions/${id}/resend`)).body.code).toBe('step_moved');

  target.handler = reply(200);
  await bundle.edit({ steps: fork(send, [], 'false') });
  await me.post(`/executions/${id}/resend`);
  const run = await me.settled(id, 3);
  expect([run.status, keysOf(run)]).toEqual(['succeeded', ['fork', 'send', 'send']]);
});

test('bad paths and nested steps are named', async () => {
  const inner = (key, value = '1') => [{ key, type: 'transform', value }];
  const paths = [
    { key: 'p', steps: inner('a', 'steps.b.body') },
    { key: 'p', steps: [...inner('b'), ...inner('fork')] },
  ];
  const steps = [{ key: 'fork', type: 'branch', paths }];
  const { body } = await (
    await world.user()
  ).raw('POST', '/bundles', { name: 'Bad', trigger: { type: 'webhook' }, steps });
  expect(body.errors.map(({ field }) => field)).toEqual([
    'steps[0].paths[1].key',
    'steps[0].paths[1].when',
    'steps[0].paths[0].steps[0].value',
    'steps[0].paths[1].steps[1].key',
  ]);
});
