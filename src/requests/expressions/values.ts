import type { Json, JsonObject } from '../../platform/json/json.js';

export function isFunction(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'function';
  const marks = value as { _jsonata_function?: unknown; _jsonata_lambda?: unknown };
  return marks._jsonata_function === true || marks._jsonata_lambda === true;
}

export function isNumber(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** JSONata's truthiness, which by itself takes a bigint for false. */
export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isTruthy);
  if (isFunction(value)) return false;
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

export function ownField(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** A copy that is made as it is read. JSONata writes flags, and even items, into what it is given. */
export function lazyCopy(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(lazyCopy);
  const original = value as Record<PropertyKey, unknown>;
  return new Proxy<Record<PropertyKey, unknown>>(
    { ...original },
    {
      get(copy, key) {
        const field = copy[key];
        const shared = typeof field === 'object' && field === original[key] && Object.hasOwn(copy, key);
        return shared ? (copy[key] = lazyCopy(field)) : field;
      },
    },
  );
}
