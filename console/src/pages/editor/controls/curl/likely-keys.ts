import { isCredentialField } from '../../../../../../src/platform/secrets/credential-names';
import { replaceEmbedded } from '../../../../../../src/platform/secrets/embedded';
import { childrenOf, freeKey, textOf, valueAt, withValue, type Fields, type Path } from '../../../../forms/values';

/** A value of a request that may be a credential, and that Sheaf would not mask under its name. */
export interface LikelyKey {
  name: string;
  value: string;
  /** From the request. */
  path: Path;
}

/** These names are as often data as credentials. */
const KEY_NAME = /(key|app[-_]?id|session([-_]?id)?|sid|licen[cs]e|credentials?|auth|^(k|ak|sk|tk|pw))\]?$/i;
/** Their values look random, but say what a request is about, and not who sends it. */
const ORDINARY_NAME =
  /idempoten|dedup|cursor|(request|trace|correlation)[-_]?id$|(sort|order|group|project|issue)[-_]?key$|^(after|before|traceparent|if-match|accept.*|content-.*|user-agent|origin|referer)$/i;
const SHORTEST_KEY = 6;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
/** A text with spaces is no key, unless it is a word such as `Token` before one. */
const ONE_WORD = /^([a-z]+ )?\S+$/i;

function isRandom(value: string): boolean {
  const mixesDigits = (run: string): boolean => (run.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 2;
  const mixesCases = (run: string): boolean => (run.match(/[a-z][A-Z]/g)?.length ?? 0) >= 4;
  const isLong = (run: string): boolean => run.length >= 24 && /\d/.test(run) && /[a-z]/i.test(run);
  const runs = value.match(/[a-z\d]{12,}/gi) ?? [];
  return UUID.test(value) || runs.some((run) => mixesDigits(run) || mixesCases(run) || isLong(run));
}

/** A body is full of ids, so there both the name and the value must look like a key's. */
export function isLikelyKey(name: string, value: string, part: string): boolean {
  if (value.length < SHORTEST_KEY || value.includes('{{') || !ONE_WORD.test(value)) return false;
  if (ORDINARY_NAME.test(name)) return false;
  const isInBody = part !== 'query' && part !== 'headers';
  return isInBody ? KEY_NAME.test(name) && isRandom(value) : KEY_NAME.test(name) || isRandom(value);
}

function keysWithin(holder: unknown, above: Path): LikelyKey[] {
  return childrenOf(holder).flatMap(([key, value]) => {
    const [name, path] = [String(key), [...above, key]];
    if (isCredentialField(key, above.at(-1))) return [];
    if (typeof value !== 'string') return keysWithin(value, path);
    const isMasked = replaceEmbedded(value, () => '') !== value;
    return !isMasked && isLikelyKey(name, value, String(above[0])) ? [{ name, value, path }] : [];
  });
}

export const likelyKeysIn = (request: Fields): LikelyKey[] =>
  ['query', 'headers', 'form', 'multipart', 'json'].flatMap((part) => keysWithin(request[part], [part]));

/** Undefined where a variable stands in the host, since a connection needs a fixed one. */
export function originOf({ url }: Fields): string | undefined {
  const start = /^https?:\/\/[^/?{]+(?=[/?]|$)/i.exec(textOf(url))?.[0];
  return start && URL.canParse(start) ? new URL(start).origin : undefined;
}

export const withKeysEmptied = (request: Fields, keys: LikelyKey[]): Fields =>
  keys.reduce((rest, { path }) => withValue(rest, path, '') as Fields, request);

/** A request without its keys, and the parts of the connection that has them. */
export interface Moved {
  request: Fields;
  auth: { type: 'none' } | { type: 'query'; name: string; value: string };
  fields: Record<string, string> | null;
}

/** The first key of the query is how the connection signs in. The others are its named secrets. */
export function withKeysMoved(given: Fields, keys: LikelyKey[]): Moved {
  const signing = keys.find(({ path }) => path[0] === 'query');
  const fields: Record<string, string> = {};
  let request = given;
  for (const { name, value, path } of keys.filter((key) => key !== signing)) {
    const plain = name.replace(/\W+/g, '_').replace(/^[^a-z]+|_$/gi, '');
    const field = freeKey(plain.slice(0, 40) || 'key', Object.keys(fields));
    fields[field] = value;
    request = withValue(request, path, `{{ connection.${field} }}`) as Fields;
  }
  if (signing) {
    const others = childrenOf(valueAt(request, ['query'])).filter(([name]) => name !== signing.name);
    request = { ...request, query: others.length > 0 ? Object.fromEntries(others) : undefined };
  }
  return {
    request,
    auth: signing ? { type: 'query', name: signing.name, value: signing.value } : { type: 'none' },
    fields: Object.keys(fields).length > 0 ? fields : null,
  };
}
