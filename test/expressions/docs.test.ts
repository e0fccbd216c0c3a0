import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/platform/json/json.js';
import { render } from './support.js';

const page = readFileSync(new URL('../../docs/expressions.md', import.meta.url), 'utf8');
const data = parseJson(/```json\n(.*?)```/s.exec(page)[1]);
const examples = [...page.matchAll(/^\| `(.*\{\{.*?)` +\| `(.*)` +\|$/gm)].map((row) => row.slice(1));

test('the page has examples', () => expect(examples.length).toBeGreaterThan(15));

test.each(examples)('%s gives %s', async (template, result) => {
  expect(await render(template, data)).toStrictEqual(parseJson(result));
});
