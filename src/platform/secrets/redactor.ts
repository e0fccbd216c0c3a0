import { unescape } from 'node:querystring';
import { FILE_ID, FILE_MARK_LENGTH, filesIn, isStoredFile } from '../files/file-value.js';
import { isJsonObject, setField, type Json, type JsonObject } from '../json/json.js';
import { isCredentialField } from './credential-names.js';
import { MASK, replaceEmbedded } from './embedded.js';
import { SecretIndex } from './secret-index.js';

type Key = string | number;

/** What stood at a path, or else the patches below it. They nest, so that no key is repeated for each secret under it. */
export type Patch = [path: Key[], original: Json, inner?: Patch[]];

/** A value as it may be shown, what it takes to get the original back, and the secrets that it holds. */
export interface Redacted {
  shown: Json;
  patches: Patch[];
  secrets: string[];
}

/** Shorter values would be found in ordinary text. Under a credential's name they are masked all the same. */
const SHORTEST_KNOWN = 4;
const SHORTEST_DISCOVERED = 6;
const SHORTEST_CUT = 12;
const LONGEST_DISCOVERED = 8192;
/** These bound the memory that lists of tokens take. Past them, a secret is still masked under its name. */
const MOST_DISCOVERED_AT_ONCE = 200;
const MOST_DISCOVERED = 50_000;

/** As in {"errors": {"password": ["is too short"]}}, which speaks of a credential and holds none. */
function isComplaint(value: Json): boolean {
  const isSentence = (item: Json): boolean =>
    typeof item === 'string' && /^(?!bearer |basic )[a-z']{1,100} [a-z]/i.test(item);
  return Array.isArray(value) ? value.every(isSentence) : isSentence(value);
}

function isCredential(value: Json, key: Key | undefined, parentKey: Key | undefined): boolean {
  return isCredentialField(key, parentKey) && !(parentKey === 'errors' && isComplaint(value));
}

/** An answer that could not be decoded is kept in base64, where nobody can tell what it holds. */
const isUndecodedText = (holder: object, key: Key): boolean => key === 'content' && 'unreadable' in holder;

const isBlank = (value: Json): boolean => value === null || value === '' || typeof value === 'boolean';

/** A file under a credential's name leaves enough of its id to be kept, and too little to be downloaded. */
function maskOf(value: Json): string {
  if (typeof value !== 'object') return MASK;
  return [MASK, ...filesIn(value, isStoredFile).map(({ fileId }) => fileId.slice(0, FILE_MARK_LENGTH))].join(' ');
}

const pathOf = (key: Key | undefined): Key[] => (key === undefined ? [] : [key]);

/**
 * Masks secrets by their name, and from then on by their value too, wherever that turns up.
 * It reads a value at most twice, however deep that is and however many secrets are known.
 */
export class Redactor {
  private readonly secrets = new Set<string>();
  private index: SecretIndex | undefined;
  private discoveryLimit = MOST_DISCOVERED_AT_ONCE;
  private unstored: string[] = [];
  /** The secrets met in the value that is being redacted. */
  private readonly found = new Set<string>();

  constructor(secrets: Iterable<string> = []) {
    for (const secret of secrets) this.learn(secret);
  }

  get known(): string[] {
    return [...this.secrets];
  }

  learn(secret: string): void {
    if (this.add(secret)) this.unstored.push(secret);
  }

  /** Learns a secret that is already stored. */
  recall(secret: string): void {
    this.add(secret);
  }

  /** What `learn` was told since the last call. */
  takeUnstored(): string[] {
    return this.unstored.splice(0);
  }

  text(text: string): string {
    return replaceEmbedded(this.maskKnown(text), this.maskEmbedded);
  }

  /** For a short text that may quote a value which was cut off with an ellipsis. Masks what is left of a secret there. */
  cutText(text: string): string {
    return text.replace(/[^…]*…?/g, (piece) => {
      if (!piece.endsWith('…')) return piece;
      for (const secret of this.secrets) {
        const start = piece.indexOf(secret.slice(0, SHORTEST_CUT));
        if (start >= 0 && secret.startsWith(piece.slice(start, -1))) return piece.slice(0, start) + MASK;
      }
      return piece;
    });
  }

  redact(value: Json): Redacted {
    const knownBefore = this.secrets.size;
    this.discoveryLimit = Math.min(knownBefore + MOST_DISCOVERED_AT_ONCE, MOST_DISCOVERED);
    if (this.found.size > 0) this.found.clear();
    let patches: Patch[] = [];
    let shown = this.visit(value, undefined, undefined, patches);
    if (this.secrets.size > knownBefore) {
      // A secret named late in the value may also stand, unnamed, earlier in it.
      patches = [];
      shown = this.visit(value, undefined, undefined, patches);
    }
    return { shown, patches, secrets: [...this.found] };
  }

  private add(secret: string): boolean {
    if (secret.length < SHORTEST_KNOWN || this.secrets.has(secret)) return false;
    this.secrets.add(secret);
    (this.index ??= new SecretIndex()).add(secret);
    return true;
  }

  private maskKnown(text: string): string {
    return this.index ? this.index.mask(text, this.found) : text;
  }

  private readonly maskEmbedded = (secret: string): string => {
    this.discover(unescape(secret));
    return MASK;
  };

  private discover(text: string): void {
    if (text.length > LONGEST_DISCOVERED || text.includes(MASK)) return;
    // "Bearer abc" may be echoed as "abc", and "sid=abc; Path=/" as "sid=abc".
    for (const part of [text, /^\w+ (\S+)$/.exec(text)?.[1], /^[^=;\s]+=[^;]+/.exec(text)?.[0]]) {
      if (!part || part.length < SHORTEST_DISCOVERED) continue;
      if (this.secrets.size < this.discoveryLimit) this.add(part);
      if (this.secrets.has(part)) this.found.add(part);
    }
  }

  /** Looks through a value that is masked whole. In {"token": {"value": …, "type": …}} only `value` is a secret. */
  private search(value: Json, key: Key | undefined, isSecret: boolean): void {
    if (Array.isArray(value)) {
      for (const item of value) this.search(item, undefined, isSecret);
    } else if (isJsonObject(value)) {
      for (const [name, field] of Object.entries(value)) {
        this.search(field, name, (isSecret && name === 'value') || isCredential(field, name, key));
      }
    } else if (!isBlank(value)) {
      const text = String(value);
      this.text(text);
      if (isSecret) this.discover(text);
    }
  }

  private visit(
    value: Json,
    key: Key | undefined,
    parentKey: Key | undefined,
    patches: Patch[],
    isHidden = false,
  ): Json {
    if (isBlank(value)) return value;
    let shown: Json;
    if (isCredential(value, key, parentKey) || isHidden) {
      this.search(value, key, true);
      shown = maskOf(value);
    } else if (typeof value === 'string') {
      // A short secret may be part of a file's id by chance, and the file is kept only while its id can be read.
      shown = key === 'fileId' && FILE_ID.test(value) ? value : this.text(value);
    } else if (typeof value === 'object') {
      return this.visitContainer(value as JsonObject | Json[], key, patches);
    } else {
      shown = this.maskNumber(value as number | bigint);
    }
    if (!Object.is(shown, value)) patches.push([pathOf(key), value]);
    return shown;
  }

  private maskNumber(value: number | bigint): Json {
    if (!this.index || !this.secrets.has(String(value))) return value;
    this.found.add(String(value));
    return MASK;
  }

  /** Copies only what changes, since most values hold no secret. */
  private visitContainer(value: JsonObject | Json[], key: Key | undefined, patches: Patch[]): Json {
    const isList = Array.isArray(value);
    const source = value as Record<Key, Json>;
    const patchesBefore = patches.length;
    let copy: typeof source | undefined;
    let hasSecretKey = false;
    // A list's keys are counted, since a loop over either kind of iterator allocates for each field.
    const names = isList ? undefined : Object.keys(value);
    const { length } = names ?? (value as Json[]);
    for (let at = 0; at < length; at++) {
      const childKey = names?.[at] ?? at;
      const child = source[childKey] as Json;
      const shown = this.visit(child, childKey, key, patches, isUndecodedText(source, childKey));
      if (!Object.is(shown, child)) {
        copy ??= (isList ? [...value] : { ...value }) as typeof source;
        copy[childKey] = shown;
      }
      if (typeof childKey === 'string' && this.maskKnown(childKey) !== childKey) hasSecretKey = true;
    }
    if (hasSecretKey) {
      patches.length = patchesBefore;
      patches.push([pathOf(key), value]);
      return this.withMaskedKeys(copy ?? source);
    }
    if (copy) patches.push([pathOf(key), null, patches.splice(patchesBefore)]);
    return copy ?? value;
  }

  private withMaskedKeys(object: JsonObject): JsonObject {
    const renamed: JsonObject = {};
    for (const [name, field] of Object.entries(object)) setField(renamed, this.maskKnown(name), field);
    return renamed;
  }
}

/** Undoes `Redactor.redact`, in place. */
export function unredact({ shown, patches }: Pick<Redacted, 'shown' | 'patches'>): Json {
  const root: Record<Key, Json> = { value: shown };
  for (const [path, original, inner] of patches) {
    const keys = ['value', ...path];
    const last = keys.pop() as Key;
    const parent = keys.reduce((holder, key) => holder[key] as typeof root, root);
    parent[last] = inner ? unredact({ shown: parent[last] as Json, patches: inner }) : original;
  }
  return root.value as Json;
}
