import { setField, type Json, type JsonObject } from '../json/json.js';
import { tooDeep, type BodyLimits } from './limits.js';

/** A field of a form. `name` is what is left of it to place: at first `a[b][0]`, then `[b][0]`, then `[0]`. */
export interface Field {
  name: string;
  value: Json;
}

/** Builds the objects and lists that bracket names describe, and consumes the names. No value is dropped. */
export function nestFields(fields: Iterable<Field>, limits: BodyLimits): JsonObject {
  const groups = new Map<string, Field[]>();
  for (const field of fields) {
    const { name } = field;
    const levels = countBrackets(name);
    if (levels >= limits.maxDepth) throw tooDeep(limits);
    const keyLength = levels > 0 ? name.indexOf('[') : name.length;
    field.name = name.slice(keyLength);
    addTo(groups, name.slice(0, keyLength), field);
  }
  try {
    return toObject(groups);
  } catch (error) {
    // The limit can be set higher than the stack allows.
    throw error instanceof RangeError ? tooDeep(limits) : error;
  }
}

/** 0 for a name that is not of the shape `key[a][b]`: such a name is a key as it stands. */
function countBrackets(name: string): number {
  let at = name.indexOf('[');
  if (at < 1) return 0;
  let count = 0;
  for (; name[at] === '['; count++) {
    at = name.indexOf(']', at) + 1;
    if (at === 0) return 0;
  }
  return at === name.length ? count : 0;
}

function addTo(groups: Map<string, Field[]>, key: string, field: Field): void {
  const group = groups.get(key);
  if (group) group.push(field);
  else groups.set(key, [field]);
}

function toObject(groups: Map<string, Field[]>): JsonObject {
  const object: JsonObject = {};
  for (const [key, group] of groups) setField(object, key, toValue(group));
  return object;
}

/** The value of the fields that share one key. */
function toValue(fields: Field[]): Json {
  const values = fields.filter(({ name }) => name === '').map(({ value }) => value);
  if (values.length === fields.length) return values.length === 1 ? (values[0] as Json) : values;
  const nested = toContainer(fields.filter(({ name }) => name !== ''));
  return values.length === 0 ? nested : values.concat(nested);
}

function toContainer(fields: Field[]): Json[] | JsonObject {
  const groups = new Map<string, Field[]>();
  const appended: Field[] = [];
  for (const field of fields) {
    const close = field.name.indexOf(']');
    const key = field.name.slice(1, close);
    field.name = field.name.slice(close + 1);
    if (key === '') appended.push(field);
    else addTo(groups, key, field);
  }

  // Other numbers than 0, 1, 2... are often ids, so they stay as the keys of an object.
  const isList = [...groups.keys()].every((key) => /^(?:0|[1-9]\d*)$/.test(key) && Number(key) < groups.size);
  if (isList) {
    const indexed = Array.from({ length: groups.size }, (_, index) => toValue(groups.get(String(index)) ?? []));
    return indexed.concat(toItems(appended));
  }

  const object = toObject(groups);
  let index = 0;
  for (const item of toItems(appended)) {
    while (groups.has(String(index))) index++;
    object[index++] = item;
  }
  return object;
}

/** `a[][x]=1&a[][y]=2&a[][x]=3` has two items: the next one starts where a name repeats. */
function toItems(fields: Field[]): Json[] {
  const items: Json[] = [];
  const seen = new Set<string>();
  let open: Field[] = [];
  for (const field of fields) {
    if (open.length > 0 && (field.name === '' || seen.has(field.name))) {
      items.push(toValue(open));
      open = [];
      seen.clear();
    }
    if (field.name === '') {
      items.push(field.value);
      continue;
    }
    open.push(field);
    if (!field.name.includes('[]')) seen.add(field.name);
  }
  if (open.length > 0) items.push(toValue(open));
  return items;
}
