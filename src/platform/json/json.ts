import { isInteger, parse, stringify } from 'lossless-json';

/** JSON as users send it. An integer past 2^53 is a `bigint`, so that it keeps its digits. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): Json {
  return parse(text, null, (digits) =>
    isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits),
  ) as Json;
}

export function stringifyJson(value: unknown): string {
  return stringify(value) ?? 'null';
}
