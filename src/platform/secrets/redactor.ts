import { unescape } from 'node:querystring';
import { isJsonObject, type Json } from '../json/json.js';
import { isCredentialName, isCredentialParameter } from './credential-names.js';
import { MASK, replaceEmbedded } from './embedded.js';

type Path = (string | number)[];

/** A value as it may be shown, and what it takes to get the original back. */
export interface Redacted {
  shown: Json;
  patches: [Path, Json][];
}

/** Shorter values would be found in ordinary text. Under a credential's name they are masked all the same. */
const SHORTEST_KNOWN = 4;
const SHORTEST_DISCOVERED = 6;
const LONGEST_DISCOVERED = 8192;
/** A list of thousands of tokens must not make masking quadratic. */
const MOST_DISCOVERED_AT_ONCE = 100;
const MOST_DISCOVERED = 400;

function spellingsOf(secret: string): string[] {
  const encoded = encodeURIComponent(secret.toWellFormed());
  const inJson = JSON.stringify(secret).slice(1, -1);
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  const inQuery = [inForm, inForm.replaceAll('+', '%20'), encoded.replaceAll("'", '%27')];
  const inMarkup = secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return [secret, encoded, ...inQuery, inJson, inJson.replaceAll('/', '\\/'), inMarkup];
}

/** As in {"errors": {"password": ["is too short"]}}, which speaks of a credential and holds none. */
function isComplaint(value: Json, path: Path): boolean {
  const isSentence = (item: Json): boolean =>
    typeof item === 'string' && /^(?!bearer |basic )[a-z']+ [a-z]/i.test(item);
  return path[path.length - 2] === 'errors' && (Array.isArray(value) ? value.every(isSentence) : isSentence(value));
}

/** Masks secrets by their name, and from then on by their value too, wherever that turns up. */
export class Redactor {
  private readonly secrets = new Set<string>();
  private spellings: string[] = [];
  private discoveryLimit = MOST_DISCOVERED_AT_ONCE;

  constructor(secrets: Iterable<string> = []) {
    for (const secret of secrets) this.learn(secret);
  }

  get known(): string[] {
    return [...this.secrets];
  }

  learn(secret: string): void {
    if (secret.length < SHORTEST_KNOWN || this.secrets.has(secret)) return;
    this.secrets.add(secret);
    this.spellings = [...new Set([...this.spellings, ...spellingsOf(secret)])].sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    let result = text;
    for (const spelling of this.spellings) {
      if (result.includes(spelling)) result = result.replaceAll(spelling, MASK);
    }
    return replaceEmbedded(result, (secret) => {
      this.discover(unescape(secret));
      return MASK;
    });
  }

  redact(value: Json): Redacted {
    const knownBefore = this.secrets.size;
    this.discoveryLimit = Math.min(knownBefore + MOST_DISCOVERED_AT_ONCE, MOST_DISCOVERED);
    const first = this.pass(value);
    // A secret named late in the value may also stand, unnamed, earlier in it.
    return this.secrets.size === knownBefore ? first : this.pass(value);
  }

  private pass(value: Json): Redacted {
    const patches: Redacted['patches'] = [];
    return { shown: this.visit(value, [], patches), patches };
  }

  private discover(value: Json): void {
    if (Array.isArray(value)) return value.forEach((item) => this.discover(item));
    if (isJsonObject(value)) return (this.discover(value.value ?? null), void this.pass(value));
    const text = String(value);
    if (text.includes(MASK) || text.length > LONGEST_DISCOVERED) return;
    // "Bearer abc" may be echoed as "abc", and "sid=abc; Path=/" as "sid=abc".
    for (const part of [text, /^\w+ (\S+)$/.exec(text)?.[1], /^[^=;\s]+=[^;]+/.exec(text)?.[0]]) {
      if (part && part.length >= SHORTEST_DISCOVERED && this.secrets.size < this.discoveryLimit) this.learn(part);
    }
  }

  /** Copies only what changes, since most values hold no secret. */
  private visit(value: Json, path: Path, patches: Redacted['patches']): Json {
    const replace = (shown: Json): Json => (patches.push([[...path], value]), shown);
    if (value === null || value === '' || typeof value === 'boolean') return value;
    if (isCredentialAt(path) && !isComplaint(value, path)) return (this.discover(value), replace(MASK));
    if (typeof value === 'string') {
      const shown = this.text(value);
      return shown === value ? value : replace(shown);
    }
    if (typeof value !== 'object') return this.secrets.size && this.secrets.has(String(value)) ? replace(MASK) : value;

    const isList = Array.isArray(value);
    const keys = isList ? value.keys() : Object.keys(value);
    if (!isList && this.hasSecretKey(value)) {
      const renamed = Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), item]));
      if (!this.hasSecretKey(renamed)) return replace(this.pass(renamed).shown);
    }
    const source = value as Record<string | number, Json>;
    let copy: typeof source | undefined;
    for (const key of keys) {
      path.push(key);
      const shown = this.visit(source[key] as Json, path, patches);
      path.pop();
      if (shown !== source[key]) (copy ??= (isList ? [...value] : { ...value }) as typeof source)[key] = shown;
    }
    return copy ?? value;
  }

  private hasSecretKey(value: Json): boolean {
    if (this.spellings.length === 0 || !isJsonObject(value)) return false;
    return Object.keys(value).some((key) => this.spellings.some((spelling) => key.includes(spelling)));
  }
}

export function isCredentialAt(path: Path): boolean {
  const name = path[path.length - 1];
  if (typeof name !== 'string') return false;
  return path[path.length - 2] === 'query' ? isCredentialParameter(name) : isCredentialName(name);
}

/** Undoes `Redactor.redact`, in place. */
export function unredact({ shown, patches }: Redacted): Json {
  const root: Record<string | number, Json> = { value: shown };
  for (const [path, original] of patches) {
    const keys = ['value', ...path];
    const last = keys.pop() as string | number;
    keys.reduce((parent, key) => parent[key] as typeof root, root)[last] = original;
  }
  return root.value as Json;
}
