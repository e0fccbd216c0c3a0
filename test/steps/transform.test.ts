import { expect, test } from 'vitest';
import { httpStep, sharedWorld } from '../support/world.js';

const world = sharedWorld();

test('later steps read its value, with big integers whole in the request and the journal', async () => {
  const [me, target] = [await world.user(), world.partner.route()];
  const shape = { key: 'shape', type: 'transform', value: '{"id": trigger.body.id, "sum": $sum(trigger.body.prices)}' };
  const bundle = await me.bundle({ steps: [shape, httpStep('send', target.url, { json: '{{ steps.shape.body }}' })] });
  const { body } = await bundle.post('{"id":9007199254740993,"prices":[1,2]}');
  await me.settled(body.executionId);
  expect(target.calls[0].text).toBe('{"id":9007199254740993,"sum":3}');
  expect((await me.raw('GET', `/executions/${body.executionId}`)).text).toContain('"output":{"id":9007199254740993,');
});
