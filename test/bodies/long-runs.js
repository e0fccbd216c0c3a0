// Gives long runs of one character to the built patterns, and prints the cases that fail. See long-runs.test.ts.
import { oneLine } from '../../dist/connections/smtp/addresses.js';
import { Expressions } from '../../dist/expressions/expressions.js';
import { parseBody } from '../../dist/platform/bodies/parse-body.js';
import { Settings } from '../../dist/platform/config/settings.js';
import { Redactor } from '../../dist/platform/secrets/redactor.js';
import { isHttpUrl } from '../../dist/requests/url.js';
import { greater } from '../../dist/triggers/polling/cursor.rules.js';

const runOf = (character) => character.repeat(9_000_000);
const letters = runOf('a');
const digits = runOf('1');
const spaced = `x${runOf(' ')}y`;

const settings = new Settings({ MAX_EXPRESSION_MS: '60000' });
const scope = { data: { digits, spaced }, now: 0, seed: 'seed', zone: 'UTC' };
const isTrue = async (source) => (await new Expressions(settings).evaluate(source, scope, 'when')) === true;

async function readsAsName(form) {
  const body = await parseBody(Buffer.from(form), 'application/x-www-form-urlencoded', settings.bodyLimits, {});
  return Object.keys(body)[0] === form;
}

const isRefused = (work, words) =>
  work.then(
    () => false,
    ({ message }) => message.includes(words),
  );
const isMalformed = (xml) => isRefused(parseBody(Buffer.from(xml), 'text/xml', settings.bodyLimits), 'not well-formed');

const CASES = {
  'an XML character': () => isMalformed(`<a>&#${digits};</a>`),
  'an XML version': () => isMalformed(`<?xml version="1.${digits}"?><a/>`),
  $number: () => isRefused(isTrue('$number(digits) = 1'), 'more than 1,000 characters'),
  'a form of one name': () => readsAsName(letters),
  'a complaint about a password': () => new Redactor().redact({ errors: { password: letters } }).patches.length === 1,
  'a known secret': () => new Redactor([letters]).text(letters) === '********',
  'a cursor': () => greater('a', spaced) === spaced,
  'a subject': () => oneLine(`a${runOf('\n')}b`) === 'a b',
  'a URL': () => !isHttpUrl(`http://${letters} a`),
  $trim: () => isTrue('$trim(spaced) = "x y"'),
  $is: () => isTrue('$is(spaced, "equal to", "X Y") and $is(digits, "not equal to", "b")'),
  $hmac: () => isTrue('$hmac("a", {"hex": digits}) != $hmac("a", {"base64": digits})'),
  $parseCsv: () => isTrue('$parseCsv("b," & spaced & "\\n1,2")[0].`x y` = "2"'),
};

for (const [before, after = ''] of [
  ['?token='],
  ['<token>', '</token>'],
  ['Bearer '],
  ['$base64encode("ann:', '")'],
  ['/bot1:'],
  ['/rest/1/'],
  ['/services/T1/B1/'],
  ['/api/webhooks/1/'],
  ['/waits/'],
]) {
  CASES[`a secret after ${before}`] = () => new Redactor().text(before + digits + after).length < 100;
}

for (const [name, holds] of Object.entries(CASES)) {
  try {
    if (!(await holds())) console.log(`${name}: a wrong result`);
  } catch (error) {
    console.log(`${name}: ${error.message}`);
  }
}
