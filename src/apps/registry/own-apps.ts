import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { WorkspaceId } from '../../accounts/workspace.entity.js';
import { Batcher } from '../../platform/database/batcher.js';
import { Database, storableText, type Sql, type Transaction } from '../../platform/database/database.js';
import { column } from '../../platform/database/row-shape.js';
import { InputRows, Statement } from '../../platform/database/statement.js';
import { parseJson } from '../../platform/json/json.js';
import { TimeSlice } from '../../platform/threads/time-slice.js';
import { withFunctions } from '../manifest/functions.js';
import type { AppHead, Manifest, PartKind } from '../manifest/manifest.schema.js';
import type { PartRecord } from './app-records.js';
import { App } from './app.js';

/** Of heads and parts as they are stored. */
const CACHE_CHARACTERS = 8_000_000;
const ROWS_PER_INSERT = 1000;

const newParts = new InputRows<PartRecord>('part', {
  kind: ['text', ({ kind }) => kind],
  key: ['text', ({ key }) => storableText(key)],
  method: ['text', ({ method }) => method],
  path: ['text', ({ path }) => path && storableText(path)],
  is_list: ['bool', ({ isList }) => isList],
  title: ['text', ({ title }) => title],
  words: ['text', ({ words }) => words],
  summary: ['text', ({ summary }) => summary],
  definition: ['text', ({ definition }) => definition],
});

const INSERT_PARTS = new Statement<Record<string, unknown>>(`
  INSERT INTO app_parts (app_id, kind, key, position, method, path, is_list, title, words, summary, definition)
  SELECT :appId::uuid, kind, key, :before::integer + place, method, path, is_list, title, words, summary, definition
  FROM ${newParts.sql}`);

interface Revision {
  workspaceId: string;
  revision: string;
}

/**
 * Reads and writes the apps in the database. Each use asks for the app's revision, so an update applies at once in every
 * process, and all else comes from a cache under that revision.
 */
@Injectable()
export class OwnApps {
  private readonly revisions = new Batcher((ids: string[]) => this.readRevisions(ids, this.db));
  private readonly cache = new LRUCache<string, { value: unknown }>({ maxSize: CACHE_CHARACTERS });

  constructor(private readonly db: Database) {}

  /** Inside a transaction, pass it, and do not use the app after its end. */
  async find(workspaceId: WorkspaceId, id: string, sql: Sql = this.db): Promise<App | undefined> {
    const row = sql === this.db ? await this.revisions.add(id) : (await this.readRevisions([id], sql))[0];
    if (row?.workspaceId !== workspaceId) return undefined;
    const head = await this.cached(row.revision, sql, 'SELECT head AS json FROM apps WHERE id = $1', [id], (value) =>
      withFunctions(value as AppHead, (value as AppHead).functions),
    );
    if (!head) return undefined;
    return new App(id, head, (kind, key) =>
      this.cached(
        `${row.revision} ${kind} ${key}`,
        sql,
        'SELECT definition AS json FROM app_parts WHERE app_id = $1 AND kind = $2 AND key = $3',
        [id, kind, storableText(key)],
        (value) => withFunctions(value, head.functions),
      ),
    );
  }

  async replaceParts(tx: Transaction, appId: string, parts: PartRecord[]): Promise<void> {
    await tx.query('DELETE FROM app_parts WHERE app_id = $1', [appId]);
    for (let before = 0; before < parts.length; before += ROWS_PER_INSERT) {
      const rows = newParts.parameters(parts.slice(before, before + ROWS_PER_INSERT));
      await tx.query(INSERT_PARTS.text, INSERT_PARTS.values({ appId, before, ...rows }));
    }
  }

  /** The whole manifest, as it was written. */
  async manifest({ id, head }: { id: string; head: string }): Promise<Manifest> {
    const rows = await this.db.rows(
      { kind: column.text.as<PartKind>(), key: column.text, definition: column.text },
      'SELECT kind, key, definition FROM app_parts WHERE app_id = $1 ORDER BY position',
      [id],
    );
    const parts: Partial<Record<PartKind, [string, unknown][]>> = {};
    const slice = new TimeSlice();
    for (const { kind, key, definition } of rows) {
      (parts[kind] ??= []).push([key, parseJson(definition)]);
      await slice.yieldIfOver();
    }
    const byKind = Object.entries(parts).map(([kind, entries]) => [kind, Object.fromEntries(entries)] as const);
    return { ...(parseJson(head) as unknown as AppHead), ...Object.fromEntries(byKind) };
  }

  private async cached<T>(
    key: string,
    sql: Sql,
    statement: string,
    values: unknown[],
    prepare: (value: unknown) => T,
  ): Promise<T | undefined> {
    const known = this.cache.get(key);
    if (known) return known.value as T;
    const [row] = await sql.rows({ json: column.text }, statement, values);
    if (!row) return undefined;
    const value = prepare(parseJson(row.json));
    this.cache.set(key, { value }, { size: key.length + row.json.length });
    return value;
  }

  private async readRevisions(ids: string[], sql: Sql): Promise<(Revision | undefined)[]> {
    const rows = await sql.rows(
      { id: column.text, workspaceId: column.text, revision: column.text },
      'SELECT id, workspace_id, revision FROM apps WHERE id = ANY($1)',
      [[...new Set(ids)]],
    );
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id));
  }
}
