import qs from 'qs';
import type { Json, JsonObject } from '../json/json.js';
import { BodyError } from './body-error.js';
import { tooDeep, tooManyFields, type BodyLimits } from './limits.js';

export type Field = [name: string, value: Json];
/** What qs builds. A leaf is the position of a field, so that files are never merged. */
type Tree = string | { [key: string]: Tree };

const INDEX = /^\d{1,9}$/;
const BRACKET_NAME = /^[^[\]]+(?:\[[^[\]]*\])+$/;
/** Each bracket can cost an object, so a few deep names weigh as much as many flat ones. */
const BRACKETS_PER_FIELD = 5;

/** Builds the objects and lists that bracket names describe. No value is dropped. */
export function nestFields(fields: Field[], limits: BodyLimits): JsonObject {
  let brackets = 0;
  for (const [name] of fields) {
    const levels = name.split('[', limits.maxDepth + 1).length;
    if (levels > limits.maxDepth) throw tooDeep(limits);
    brackets += levels - 1;
  }
  if (brackets > limits.maxFields * BRACKETS_PER_FIELD) {
    throw tooManyFields(limits, `, with ${BRACKETS_PER_FIELD} brackets each on average`);
  }

  // qs drops `__proto__` and cuts names such as `a[b]c`, so it sees only aliases, indexes and brackets.
  const aliases = new Map<string, string>();
  const alias = (key: string): string => {
    if (INDEX.test(key)) return key;
    if (!aliases.has(key)) aliases.set(key, `k${aliases.size}`);
    return aliases.get(key) as string;
  };
  const names = numberRows(
    fields.map(([name]) => (BRACKET_NAME.test(name) ? name.replace(/[^[\]]+/g, alias) : alias(name))),
  );
  const keys = new Map(Array.from(aliases, ([key, short]) => [short, key]));
  const tree = qs.parse(names.map((name, position) => `${name}=${position}`).join('&'), {
    decoder: (text) => text,
    depth: limits.maxDepth,
    parameterLimit: Infinity,
    plainObjects: true,
    // As lists, ids such as a[17] and a[42] would be renumbered.
    arrayLimit: 0,
  }) as Tree;

  let placed = 0;
  const toJson = (node: Tree): Json => {
    if (typeof node === 'string') {
      placed++;
      return (fields[Number(node)] as Field)[1];
    }
    const entries = Object.entries(node).map(([key, item]): Field => [keys.get(key) ?? key, toJson(item)]);
    const isList = node !== tree && entries.every(([key], index) => key === String(index));
    return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };
  const form = toJson(tree) as JsonObject;
  if (placed < fields.length) throw new BodyError('unreadable', 'The form uses one name for both a value and a group');
  return form;
}

/** qs would merge the rows of `a[][x]=1&a[][y]=2&a[][x]=3`. The next row starts where a name repeats. */
function numberRows(names: string[]): string[] {
  const rows = new Map<string, { index: number; seen: Set<string> }>();
  return names.map((name) => {
    const at = name.indexOf('[][');
    if (at === -1) return name;
    const [list, rest] = [name.slice(0, at), name.slice(at + 2)];
    let row = rows.get(list) ?? { index: 0, seen: new Set<string>() };
    if (row.seen.has(rest) && !rest.includes('[]')) row = { index: row.index + 1, seen: new Set() };
    row.seen.add(rest);
    rows.set(list, row);
    return `${list}[${row.index}]${rest}`;
  });
}
