import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { expect, test } from 'vitest';
import { environmentSchema, Settings } from '../../src/platform/config/settings.js';
import { ROOT } from './sheaf-process.js';

const names = Object.keys(environmentSchema.shape).sort();
const example = parseEnv(readFileSync(join(ROOT, '.env.example'), 'utf8'));

test('.env.example has every setting and no other', () => {
  expect(Object.keys(example).sort()).toEqual(names);
});

test('a copy of .env.example changes no default', () => {
  expect(new Settings(example).env).toEqual(new Settings({}).env);
});

test('docs/settings.md has a row for every setting and no other', () => {
  const rows = readFileSync(join(ROOT, 'docs/settings.md'), 'utf8').matchAll(/^\| `([A-Z_]+)` +\|/gm);
  expect([...rows].map(([, name]) => name).sort()).toEqual(names);
});
