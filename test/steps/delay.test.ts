import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDuration } from '../../src/steps/duration.js';
import { DAY, HOUR, httpStep, MINUTE, sharedWorld } from '../support/world.js';

const world = sharedWorld();
const delay = (more) => ({ key: 'wait', type: 'delay', ...more });

test.each([
  ['90', 90_000],
  ['1 day', DAY],
  [' 2H 30m ', 2.5 * HOUR],
  ['1 hour, and 5 mins', HOUR + 5 * MINUTE],
  ['1.5 hrs', 1.5 * HOUR],
  ['pt90m', 1.5 * HOUR],
  ['2w', 14 * DAY],
])('"%s" is %d ms', (text, milliseconds) => expect(readDuration(text).toMillis()).toBe(milliseconds));

test.each(['', 'soon', '-5', 'PT-5M', 'P', '1 month', '5 ms', '1,5 hours', '1:30'])('"%s" is no duration', (text) => {
  expect(readDuration(text)).toBeNull();
});

test('words and ISO 8601 agree', () => {
  fc.assert(
    fc.property(fc.nat(400), fc.nat(99), fc.nat(999), (days, hours, minutes) => {
      const words = readDuration(`${days} days ${hours}h${minutes}min`);
      expect(words.toMillis()).toBe(readDuration(`P${days}DT${hours}H${minutes}M`).toMillis());
    }),
  );
});

test('a delay holds no slot, survives a restart, and keeps the definition that it began with', async () => {
  const [me, target] = [await world.user(), world.partner.route()];
  const steps = (text) => [
    delay({ for: '{{ trigger.body.days }} days' }),
    httpStep('after', target.url, { json: { text } }),
  ];
  const bundle = await me.bundle({ steps: steps('old'), policy: { concurrency: 1 } });
  const [late, early] = [await bundle.run({ days: 2 }), await bundle.run({ days: 1 })];
  expect([early.status, early.waitingUntil, early.nextResendAt]).toEqual(['waiting', world.clock.in(DAY), null]);

  await bundle.edit({ steps: steps('new') });
  await world.stop();
  await world.serve();
  await world.advance(DAY - 1);
  expect(target.calls).toEqual([]);
  await world.advance(1);
  expect([(await me.settled(early.id)).status, (await me.settled(late.id)).status]).toEqual(['succeeded', 'waiting']);
  expect(target.calls.map(({ json }) => json)).toEqual([{ text: 'old' }]);
});

test('a due delay waits while the bundle is stopped, and a discard keeps it', async () => {
  const me = await world.user();
  const bundle = await me.bundle({ steps: [delay({ until: '{{ trigger.body.at }}' })] });
  const { id } = await bundle.run({ at: world.clock.in(HOUR) });
  await bundle.stop();
  await world.advance(2 * HOUR);
  expect((await me.get(`/executions/${id}`)).status).toBe('waiting');
  await bundle.start({ held: 'discard' });
  await world.idle();
  expect((await me.get(`/executions/${id}`)).status).toBe('succeeded');
});

test('a time that has passed does not wait, and an unreadable one is a config error', async () => {
  const bundle = await (await world.user()).bundle({ steps: [delay({ until: '{{ trigger.body.at }}' })] });
  expect((await bundle.run({ at: '2020-01-01 10:00' })).status).toBe('succeeded');
  expect((await bundle.run({ at: '01/02/2031' })).error).toMatchObject({
    type: 'config',
    message: expect.stringMatching(/^until: /),
  });
});

test.each([{}, { for: 'soon' }, { for: 5, until: '2031-01-01' }, { until: 'tomorrow' }])(
  '%j is refused',
  async (fields) => {
    const bundle = { name: 'Bad', trigger: { type: 'webhook' }, steps: [delay(fields)] };
    expect((await (await world.user()).raw('POST', '/bundles', bundle)).body.errors[0].field).toMatch(
      /^steps\[0]\.(for|until)$/,
    );
  },
);
