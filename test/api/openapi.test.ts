import { expect, test } from 'vitest';
import { sharedWorld } from '../support/world.js';

const world = sharedWorld();

test('the OpenAPI document describes the routes, and each of its references resolves', async () => {
  const text = await (await fetch(`${world.origin}/openapi.json`)).text();
  const { paths, components } = JSON.parse(text);
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(['/api/bundles/{id}/start', '/api/executions']));
  expect(paths['/api/executions'].get.parameters.map(({ name }) => name)).toContain('errorType');
  expect(components.schemas.HttpStep.properties).toHaveProperty('request');
  for (const [, name] of text.matchAll(/"\$ref":"([^"]+)"/g)) {
    expect(components.schemas, name).toHaveProperty([name.replace('#/components/schemas/', '')]);
  }
});

test('/docs is a page whose scripts come from Sheaf itself', async () => {
  const page = await fetch(`${world.origin}/docs`);
  const scripts = [...(await page.text()).matchAll(/<script src=['"]([^'"]+)/g)].map(
    ([, src]) => new URL(src, page.url),
  );
  expect(scripts.length).toBeGreaterThan(0);
  for (const script of scripts)
    expect([script.origin, (await fetch(script, { method: 'HEAD' })).status]).toEqual([world.origin, 200]);
});
