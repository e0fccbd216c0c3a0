import { stringifyJson } from '../api/json';
import { defineMessages } from '../messages';

const say = defineMessages({
  required: { en: 'is required', ru: 'обязательное поле' },
});

export type Path = (string | number)[];
export type Fields = Record<string, unknown>;
export interface FieldProblem {
  field: string;
  message: string;
  /** The API's message, whatever its language. */
  reason?: { code: string };
}

/** What was typed but is no value yet, such as half a JSON text. A draft that holds one cannot be saved. */
export class Unfinished<Typed = unknown> {
  constructor(
    readonly typed: Typed,
    readonly message: string,
  ) {}
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Unfinished);

export const isUnset = (value: unknown): value is null | undefined => value === null || value === undefined;

export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : value === null ? '' : stringifyJson(value);

export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce((value, key) => (value as Fields | undefined)?.[key], root);

export function withValue(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(valueAt(root, [key]), rest, value);
  return Array.isArray(root) ? root.with(Number(key), child) : { ...(isFields(root) && root), [key]: child };
}

/** A path as the API's errors spell it. */
export const fieldName = (path: Path): string =>
  path.map((key, at) => (typeof key === 'number' ? `[${key}]` : (at > 0 ? '.' : '') + key)).join('');

export function isWithin(field: string, path: Path): boolean {
  const name = fieldName(path);
  return name === '' || field === name || field.startsWith(`${name}.`) || field.startsWith(`${name}[`);
}

export function childrenOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isFields(value) ? Object.entries(value) : [];
}

export function unfinishedIn(value: unknown, path: Path = []): FieldProblem[] {
  if (value instanceof Unfinished) return [{ field: fieldName(path), message: value.message }];
  return childrenOf(value).flatMap(([key, child]) => unfinishedIn(child, [...path, key]));
}

const WRONG_VALUE = ['appInput.missing', 'input.notId', 'schema.invalid', 'schema.wrongType', 'schema.wrongOption'];

/** For a field that was left empty, the API says more than a user needs, such as the type that it expected. */
export function inPlainWords(root: unknown, { field, message, reason }: FieldProblem): FieldProblem {
  const isEmpty = valueAt(root, field.split(/[.[\]]+/).filter(Boolean)) === undefined;
  return {
    field,
    message: isEmpty && WRONG_VALUE.includes(reason?.code ?? '') ? say.required() : message,
  };
}

export function freeKey(wanted: string, taken: string[]): string {
  let key = wanted;
  for (let count = 2; taken.includes(key); count++) key = `${wanted.replace(/\d+$/, '')}${count}`;
  return key;
}

export const sentence = (message: string): string => message.charAt(0).toUpperCase() + message.slice(1);

/** A problem as it is shown under its field, where `is required` has no subject to follow. */
export const underField = (message: string): string => sentence(message.replace(/^is /, ''));
