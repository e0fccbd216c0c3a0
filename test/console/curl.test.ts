import fc from 'fast-check';
import { expect, test } from 'vitest';
import { likelyKeysIn, originOf, withKeysMoved } from '../../console/src/pages/editor/controls/curl/likely-keys.js';
import { readCurl } from '../../console/src/pages/editor/controls/curl/read-curl.js';
import { maskSettings } from '../../src/requests/masked-settings.js';
import { requestSchema } from '../../src/requests/request.schema.js';

const url = 'https://api.test/v1/orders';
const json = { name: 'Ann "A" O\'Neil', note: '100% & more\nline', n: 5 };

test.each([
  [
    'Chrome for bash',
    String.raw`curl '${url}?status=new%20one&ids\[\]=1' \
  -H 'accept: */*' \
  -H 'content-type: application/json' \
  -b 'sid=abc; theme=dark' \
  -H 'sec-ch-ua: "Chromium";v="120"' \
  --data-raw $'{"name":"Ann \\"A\\" O\'Neil","note":"100% & more\\nline","n":5}' \
  --compressed`,
    {
      method: 'POST',
      url,
      query: { status: 'new one', 'ids[]': '1' },
      headers: { accept: '*/*', Cookie: 'sid=abc; theme=dark' },
      json,
    },
  ],
  [
    'Chrome for cmd',
    String.raw`curl ^"${url}?status=new^%^20one^&page=2^" ^
  -H ^"content-type: application/json^" ^
  --data-raw ^"^{^\^"name^\^":^\^"Ann ^\^\^\^"A^\^\^\^" O'Neil^\^",^\^"note^\^":^\^"100^% ^& more^\nline^\^",^\^"n^\^":5^}^"`.replaceAll(
      '\n  ',
      '\r\n  ',
    ),
    { method: 'POST', url, query: { status: 'new one', page: '2' }, json },
  ],
  [
    'docs for cmd',
    String.raw`curl.exe -X PUT "${url}" ^
 -H "Authorization: Bearer %API_TOKEN%" -d "{\"a\": \"x y\"}"`,
    { method: 'PUT', url, headers: { Authorization: 'Bearer {{ vars.API_TOKEN }}' }, json: { a: 'x y' } },
  ],
  [
    'a prompt, a login and form fields',
    `$ curl ${url} \\ \n -u sk_test_123: \\\n -d amount=2000 \\\n -d "metadata[id]"=6 --data-urlencode "text=a & b+c" | jq .`,
    {
      method: 'POST',
      url,
      headers: { Authorization: `Basic ${btoa('sk_test_123:')}` },
      form: { amount: '2000', 'metadata[id]': '6', text: 'a & b+c' },
    },
  ],
  [
    'variables of the shell',
    `curl -sSLXPOST "${url}/$SID?$top=1" -u $SID:\${TOKEN} -o out.json`,
    {
      method: 'POST',
      url: `${url}/{{ vars.SID }}`,
      query: { $top: '1' },
      headers: { Authorization: 'Basic {{ $base64encode(vars.SID & ":" & vars.TOKEN) }}' },
    },
  ],
  [
    'Postman',
    `curl --location --request POST '${url}' \\\n--form 'title="{{name}}"' \\\n--form 'file=@"/tmp/a.pdf"'`,
    { method: 'POST', url, multipart: { title: '{{ "{{" }}name}}', file: '' } },
  ],
  [
    'a query from data',
    `curl -G api.test/s -d q=a -d q=b -m 30`,
    { method: 'GET', url: 'https://api.test/s?q=a&q=b', timeoutMs: 30_000 },
  ],
  [
    'XML, and curled quotes',
    `curl –header “Content-Type: text/xml” -d ‘<a>1</a>’ ${url}`,
    { method: 'POST', url, headers: { 'Content-Type': 'text/xml' }, text: '<a>1</a>' },
  ],
  [
    'a long id',
    `curl --json '{\n "id": 9007199254740993\n}' ${url}`,
    { method: 'POST', url, headers: { Accept: 'application/json' }, json: { id: 9007199254740993n } },
  ],
])('%s', (_, command, request) => {
  expect(readCurl(command).request).toEqual(request);
  expect(requestSchema.safeParse(request).error).toBeUndefined();
});

test('any text in single quotes reaches the body as it is', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (text) => {
      fc.pre(!text.includes('{{'));
      const quoted = `'${text.replaceAll("'", `'\\''`)}'`;
      expect(readCurl(`curl '${url}' -H 'Content-Type: text/plain' --data-raw ${quoted}`).request.text).toBe(text);
    }),
  );
});

test.each([
  `curl ${url} -u ann:hunter2`,
  `curl https://ann:hunter2@api.test/`,
  `curl ${url} --oauth2-bearer hunter2`,
  `curl ${url} -H 'X-Shop-Key: hunter2' -H 'ShopKey: hunter2' -H 'X-Session-Id: hunter2'`,
  `curl '${url}?api_key=hunter2' -H 'X-Api-Key: hunter2' -b s=hunter2 -d password=hunter2`,
])('the credentials of %s are masked', (command) => {
  const shown = JSON.stringify(maskSettings(readCurl(command).request));
  expect(shown).toContain('********');
  expect(shown).not.toMatch(new RegExp(`hunter2|${btoa('ann:hunter2')}`));
});

const KEY = '9f8e7d6c5b4a39281706f5e4';
const UUID = '3fa85f64-5717-4562-b3fc-2c963f66afa6';

test.each([
  [`'${url}?shopkey=${UUID}&count=100'`, ['shopkey']],
  [`'${url}?q=London&appid=${KEY}'`, ['appid']],
  [`'${url}?k=hunter2&z=${KEY}&y=QwErTyUiOpAsDfGh'`, ['k', 'z', 'y']],
  [`'${url}?id=1&id=2&z=${KEY}'`, ['z']],
  [`-G ${url} -d z=${KEY}`, ['z']],
  [`${url} -H 'X-Shop: Token ${KEY}' -H 'X-Request-Id: ${UUID}' -A 'Shop4Mac2Client9'`, ['X-Shop']],
  [`${url} -d key=${KEY} -d order=${KEY}`, ['key']],
  [`${url} --json '{"a": {"shopkey": "${KEY}"}, "id": "${UUID}", "key": "SHOP-1234"}'`, ['shopkey']],
  [`'${url}?api_key=${KEY}' -H 'X-Shop-Key: ${KEY}' -d password=${KEY}`, []],
  [`"${url}?appid=$APP_ID&cursor=${KEY}&sort_key=created&since=2031-03-04T10:00:00Z&fields=firstName,lastName"`, []],
])('the unmasked keys in %s are %j, and moving them leaves no trace', (rest, names) => {
  const { request } = readCurl(`curl ${rest}`);
  const keys = likelyKeysIn(request);
  expect(keys.map(({ name }) => name)).toEqual(names);
  const moved = withKeysMoved(request, keys);
  expect(requestSchema.safeParse(moved.request).error).toBeUndefined();
  expect(likelyKeysIn(moved.request)).toEqual([]);
  const kept = [moved.auth.value ?? [], Object.values(moved.fields ?? {})].flat();
  expect(kept).toEqual(keys.map(({ value }) => value));
});

test.each([
  [`${url}?a=1&a=2`, 'https://api.test'],
  ['HTTP://Api.test:8080', 'http://api.test:8080'],
  ['$BASE/orders', undefined],
  ['https://api.$REGION.test/orders', undefined],
])('a connection for %s is made at %s', (address, origin) => {
  expect(originOf(readCurl(`curl "${address}"`).request)).toBe(origin);
});

test('what could not be carried over is said', () => {
  expect(readCurl(`curl -k ${url} -d @order.json -H "X-Shop-Key: $KEY"`).notes).toEqual([
    expect.stringContaining('reads KEY'),
    expect.stringContaining('order.json'),
    expect.stringContaining('--insecure'),
  ]);
});

test.each([
  ['wget a.test', /begins with/],
  [`curl '${url}`, /never closed/],
  ['curl -X POST', /no address/],
  ['curl ftp://a.test', /http or https/],
  [`curl ${url} -H Accept: text/csv`, /text\/csv/],
])('%s is refused', (command, problem) => expect(readCurl(command).problem).toMatch(problem));
