import { expect, test } from 'vitest';
import { scene } from '../runner/support.js';
import { cut, ownWorld } from '../support/world.js';

test("a bundle's history lists what changed it, newest first", async () => {
  const { bundle } = await scene(await ownWorld(), [cut]);
  await bundle.start();
  await bundle.run();
  await bundle.edit({ name: 'Renamed' });
  await bundle.stop();
  expect(await bundle.history()).toMatchObject([
    { type: 'stopped', reason: 'manual' },
    { type: 'edited', version: 2, fields: ['name'] },
    { type: 'points', from: 0, to: 1 },
    { type: 'started', held: 'run' },
    { type: 'created' },
  ]);
});
