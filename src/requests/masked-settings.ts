import { fieldName, invalid } from '../platform/api/problem.js';
import { isJsonObject, stringifyJson, type Json } from '../platform/json/json.js';
import { MASK, replaceEmbedded } from '../platform/secrets/embedded.js';
import { isCredentialAt } from '../platform/secrets/redactor.js';
import { literalText } from './expressions/inspect.js';
import { asText } from './expressions/text.js';

type Path = (string | number)[];

/** `Bearer {{ steps.login.body.token }}` says where a secret comes from, and is none itself. */
function holdsSecret(value: Json): boolean {
  if (typeof value !== 'string') return value !== null && typeof value !== 'boolean';
  return value.includes('{{') ? !/^\s*(\w{1,12} +|[\w.-]+=)?$/.test(literalText(value)) : value !== '';
}

function mapChildren(value: Json, change: (child: Json, key: string | number) => Json): Json {
  if (Array.isArray(value)) return value.map(change);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, change(child, key)]));
}

function mask(value: Json, path: Path, underCredential: boolean): Json {
  const isCredential = underCredential || isCredentialAt(path);
  if (typeof value === 'object') return mapChildren(value, (child, key) => mask(child, [...path, key], isCredential));
  if (isCredential) return holdsSecret(value) ? MASK : value;
  return typeof value === 'string' ? replaceEmbedded(value, (secret) => (holdsSecret(secret) ? MASK : secret)) : value;
}

/** Users' settings as they may be shown: the secrets typed into them are masked, and expressions are not. */
export function maskSettings<T>(settings: T): T {
  return mask(settings as Json, [], false) as T;
}

/** Everything with a `key`, so that a step's secrets follow it wherever it is moved. */
function keyedParts(value: Json | undefined, parts = new Map<string, Json>()): Map<string, Json> {
  if (typeof value !== 'object' || value === null) return parts;
  const identity = identityOf(value);
  if (identity && !parts.has(identity)) parts.set(identity, value);
  for (const child of Object.values(value)) keyedParts(child, parts);
  return parts;
}

function identityOf(value: Json | undefined): string | null {
  return isJsonObject(value) && 'key' in value && 'type' in value ? `${asText(value.type)} ${asText(value.key)}` : null;
}

function childOf(stored: Json | undefined, key: string | number): Json | undefined {
  if (!isJsonObject(stored)) return undefined;
  const sameName = Object.keys(stored).find((name) => name.toLowerCase() === String(key).toLowerCase());
  return Object.hasOwn(stored, key) ? stored[key] : stored[sameName ?? ''];
}

const isUnderCredential = (path: Path): boolean => path.some((_, at) => isCredentialAt(path.slice(0, at + 1)));

/** How an item of a list reads once masked, apart from the key that a step may be renamed by. */
function lookOf(item: Json): string {
  return stringifyJson(maskSettings(isJsonObject(item) && identityOf(item) ? { ...item, key: null } : item));
}

/** The stored item behind each edited one: the one that reads the same, or else the one in its place. */
function align(edited: Json[], stored: Json[]): (Json | undefined)[] {
  const [looks, storedLooks] = [edited.map(lookOf), stored.map(lookOf)];
  const places = new Map(storedLooks.map((look, at) => [look, at]));
  return looks.map((look, at) => stored[look === storedLooks[at] ? at : (places.get(look) ?? at)]);
}

function restoreText(text: string, stored: Json | undefined, path: Path): Json {
  const missing = (): never => {
    throw invalid(fieldName(path), 'is masked, and no stored secret stands behind the mask; type the value itself');
  };
  const secrets: { name: string; secret: string }[] = [];
  if (typeof stored === 'string') replaceEmbedded(stored, (secret, name) => (secrets.push({ name, secret }), secret));
  if (text === MASK && (isUnderCredential(path) || stored !== undefined)) return stored ?? missing();
  return replaceEmbedded(text, (given, name) => {
    if (given !== MASK) return given;
    const at = secrets.findIndex((known) => known.name === name && holdsSecret(known.secret));
    return at < 0 ? missing() : (secrets.splice(at, 1)[0]?.secret as string);
  });
}

/** Puts the stored secrets back wherever the edited settings still have their mask. */
export function unmaskSettings<T>(edited: T, stored: T | undefined): T {
  const storedParts = keyedParts(stored as Json);
  const restore = (value: Json, before: Json | undefined, path: Path): Json => {
    if (typeof value === 'string') return value.includes(MASK) ? restoreText(value, before, path) : value;
    if (Array.isArray(value)) {
      const items = Array.isArray(before) ? align(value, before) : [];
      return value.map((item, at) => restore(item, items[at], [...path, at]));
    }
    const identity = identityOf(value);
    const renamed = (): Json | undefined => (before && lookOf(before) === lookOf(value) ? before : undefined);
    const counterpart = identity === identityOf(before) ? before : (storedParts.get(identity ?? '') ?? renamed());
    return mapChildren(value, (child, key) => restore(child, childOf(counterpart, key), [...path, key]));
  };
  return restore(edited as Json, stored as Json, []) as T;
}
