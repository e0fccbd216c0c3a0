import { asTemplate } from '../../../../forms/mapping/scan';
import { isFields, type Fields } from '../../../../forms/values';
import { defineMessages } from '../../../../messages';
import { bodyOf, dataOf, fileOf, hasVariable, readPairs, splitOnce, urlEncoded } from './body';
import { isLikelyKey } from './likely-keys';
import { optionsIn, type Option } from './options';
import { shellWords, VARIABLE } from './shell-words';

const say = defineMessages({
  notCurl: { en: 'A curl command begins with the word curl.', ru: 'Команда curl начинается со слова curl.' },
  openQuote: {
    en: 'A quote is opened and never closed. Copy the whole command.',
    ru: 'Кавычка открыта, но не закрыта. Скопируйте команду целиком.',
  },
  noUrl: { en: 'The command has no address.', ru: 'В команде нет адреса.' },
  notHttp: { en: 'The address must begin with http or https.', ru: 'Адрес должен начинаться с http или https.' },
  severalUrls: {
    en: 'The command has several addresses, or a value without its quotes: {word}. A step calls one address.',
    ru: 'В команде несколько адресов или значение без кавычек: {word}. Шаг вызывает один адрес.',
  },
  file: {
    en: 'The command sends the file {name} from a computer. Pick a file from the trigger or a step in its place.',
    ru: 'Команда отправляет с компьютера файл {name}. Выберите вместо него файл из триггера или шага.',
  },
  variables: {
    en: 'The command reads {names}. Create variables with those names, or type the values in their place.',
    ru: 'Команда использует {names}. Создайте переменные с такими названиями или впишите значения вместо них.',
  },
  leftOut: {
    en: 'A step has no {option}, so that was left out.',
    ru: 'У шага нет аналога {option}, этот параметр пропущен.',
  },
});

export type CurlReading = { request: Fields; notes: string[] } | { problem: string };

/** With the prompt or the fence that may have been copied along. */
const START = /^\s*(?:```\w*\s*)?(?:#.*\n\s*)*(?:[$>%]\s*)?(?=curl(?:\.exe)?\s)/i;
/** The connection sets these, or they are about the browser and its cache. */
const DROPPED_HEADERS =
  /^(:.*|host|content-length|transfer-encoding|connection|upgrade.*|accept-encoding|te|expect|priority|sec-.*|if-none-match|if-modified-since)$/i;
/** These change who is called, or how the caller proves who it is. */
const UNSUPPORTED = ['aws-sigv4', 'cert', 'config', 'digest', 'insecure', 'negotiate', 'ntlm', 'proxy', 'unix-socket'];
const HEADER_OPTIONS: Record<string, string> = { 'user-agent': 'User-Agent', referer: 'Referer', cookie: 'Cookie' };

export const isCurl = (text: string): boolean => START.test(text);

const templateOf = (text: string): string => asTemplate(text).replace(VARIABLE, '{{ vars.$1 }}');

function withTemplates(value: unknown): unknown {
  if (typeof value === 'string') return templateOf(value);
  if (Array.isArray(value)) return value.map(withTemplates);
  if (!isFields(value)) return value;
  const plainName = (name: string): string => name.replace(VARIABLE, '$$$1');
  return Object.fromEntries(Object.entries(value).map(([name, child]) => [plainName(name), withTemplates(child)]));
}

/** The header's template. It is under a credential's name, so it is masked once it is saved. */
function basicAuthorization(login: string): string {
  const pair = login.includes(':') ? login : `${login}:`;
  if (!hasVariable(pair)) return `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(pair)))}`;
  const parts = pair.split(VARIABLE).map((part, at) => (at % 2 === 1 ? `vars.${part}` : part && JSON.stringify(part)));
  return `Basic {{ $base64encode(${parts.filter(Boolean).join(' & ')}) }}`;
}

/** By their names in lower case. */
function headersOf(options: Option[]): Map<string, { name: string; value: string }> {
  const headers = new Map<string, { name: string; value: string }>();
  const add = (name: string, value: string): void => {
    const key = name.toLowerCase();
    const earlier = headers.get(key)?.value;
    if (!value || DROPPED_HEADERS.test(name) || !name) return;
    headers.set(key, { name, value: earlier ? `${earlier}${key === 'cookie' ? ';' : ','} ${value}` : value });
  };
  for (const { name, value } of options) {
    const [header, content = ''] = splitOnce(value, ':');
    if (name === 'header') add(header.trim(), content.trim());
    if (name === 'oauth2-bearer') add('Authorization', `Bearer ${value}`);
    // A cookie option without = names a file.
    if (Object.hasOwn(HEADER_OPTIONS, name) && (name !== 'cookie' || value.includes('='))) {
      add(HEADER_OPTIONS[name] as string, value);
    }
  }
  if (options.some(({ name }) => name === 'json')) {
    for (const name of ['Content-Type', 'Accept']) if (!headers.has(name.toLowerCase())) add(name, 'application/json');
  }
  return headers;
}

/** Rows cannot say a query that repeats a name, so it stays in the URL. A key is taken out even then, to be kept safe. */
function readQuery(search: string): { query?: Fields; inUrl?: string } {
  const whole = readPairs(search);
  if (whole) return search ? { query: whole } : {};
  const pairs = search.split('&');
  const names = pairs.map((pair) => splitOnce(pair, '=')[0]);
  const keys = pairs.filter((pair, at) => {
    const [[name, value] = ['', '']] = Object.entries(readPairs(pair) ?? {});
    return names.filter((other) => other === names[at]).length === 1 && isLikelyKey(name, value, 'query');
  });
  const inUrl = pairs.filter((pair) => !keys.includes(pair)).join('&');
  return { query: keys.length > 0 ? readPairs(keys.join('&')) : undefined, inUrl };
}

/** Takes the login and the query out of a URL. `more` is what options add to the query. */
function readUrl(given: string, more: string[]): { url: string; query?: Fields; login?: string } {
  const hasScheme = /^([a-z][\w+.-]*:\/\/|\uE000)/i.test(given);
  // Browsers escape brackets and braces, which curl would take for a range.
  const whole = `${hasScheme ? '' : 'https://'}${given}`.replace(/\\([[\]{}])/g, '$1').replace(/#.*/s, '');
  const login = /^\w+:\/\/([^/?]*)@/.exec(whole)?.[1];
  const [address, own] = splitOnce(login === undefined ? whole : whole.replace(`${login}@`, ''), '?');
  const { query, inUrl } = readQuery([own, ...more].filter(Boolean).join('&'));
  const decodedLogin = login && (readPairs(`login=${login.replace(/[+&]/g, encodeURIComponent)}`)?.login ?? login);
  return { url: inUrl ? `${address}?${inUrl}` : address, query, login: decodedLogin };
}

function notesOn(words: string[], options: Option[]): string[] {
  const variables = new Set([...words.join(' ').matchAll(VARIABLE)].map(([, name]) => name));
  return [
    ...(variables.size > 0 ? [say.variables({ names: [...variables].join(', ') })] : []),
    ...options.flatMap((option) => fileOf(option) ?? []).map((name) => say.file({ name })),
    ...options.filter(({ name }) => UNSUPPORTED.includes(name)).map(({ name }) => say.leftOut({ option: `--${name}` })),
  ];
}

/** The request of an `http` step that does what a curl command does, and what the user should know about it. */
export function readCurl(text: string): CurlReading {
  if (!isCurl(text)) return { problem: say.notCurl() };
  const words = shellWords(text.replace(START, '').replace(/\s*(```\s*)?$/, ''));
  if (!words) return { problem: say.openQuote() };
  const options = optionsIn(words.slice(1));
  const valuesOf = (wanted: string): string[] =>
    options.filter(({ name }) => name === wanted).map(({ value }) => value);
  const has = (name: string): boolean => valuesOf(name).length > 0;

  const [address, second] = valuesOf('url');
  if (!address) return { problem: say.noUrl() };
  if (second) return { problem: say.severalUrls({ word: second.replace(VARIABLE, '$$$1').slice(0, 60) }) };
  if (/^(?!https?:)[a-z][\w+.-]*:\/\//i.test(address)) return { problem: say.notHttp() };

  const data = dataOf(options);
  const inQuery = [...(has('get') && data ? [data] : []), ...valuesOf('url-query').map(urlEncoded)];
  const { url, query, login } = readUrl(address.trim(), inQuery);
  const given = headersOf(options);
  const type = given.get('content-type');
  const body = bodyOf(options, has('get') ? undefined : data, type?.value);
  given.delete('content-type');
  if (body.type) given.set('content-type', { name: type?.name ?? 'Content-Type', value: body.type });

  const headers = Object.fromEntries([...given.values()].map(({ name, value }) => [name, templateOf(value)]));
  const user = valuesOf('user').at(-1) ?? login;
  if (user && !given.has('authorization')) headers.Authorization = basicAuthorization(user);

  const hasBody = Object.keys(body.fields).length > 0;
  const usualMethod = has('head') ? 'HEAD' : has('upload-file') ? 'PUT' : hasBody ? 'POST' : 'GET';
  const seconds = Number(valuesOf('max-time').at(-1));
  const request = {
    method: valuesOf('request').at(-1)?.toUpperCase() ?? usualMethod,
    ...(withTemplates({ url, ...(query && { query }), ...body.fields }) as Fields),
    ...(Object.keys(headers).length > 0 && { headers }),
    ...(seconds > 0 && { timeoutMs: Math.round(Math.min(Math.max(seconds, 0.1), 120) * 1000) }),
  };
  return { request, notes: notesOn(words, options) };
}
