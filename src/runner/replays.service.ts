import { Injectable } from '@nestjs/common';
import type { Actor } from '../accounts/actor.js';
import type { WorkspaceId } from '../accounts/workspace.entity.js';
import { bundleStopped } from '../bundles/bundle-states.js';
import { dateZoneOf } from '../bundles/bundle.schemas.js';
import { Definitions } from '../bundles/definitions.js';
import { Backlog } from '../journal/backlog.js';
import { JournalReader } from '../journal/journal-reader.js';
import { JournalWriter } from '../journal/journal-writer.js';
import type { NewExecution } from '../journal/new-executions.sql.js';
import { eventIn, type EventRecord } from '../journal/stored-event.js';
import { conflict, found, Problem } from '../platform/api/problem.js';
import { Settings } from '../platform/config/settings.js';
import { Database, type Sql, type Transaction } from '../platform/database/database.js';
import { column, type RowOf } from '../platform/database/row-shape.js';
import { defineMessages } from '../platform/messages/messages.js';
import { Redactor } from '../platform/secrets/redactor.js';

const messages = defineMessages('replay', {
  noEvent: {
    en: 'A failed poll has no event to replay. Resend it to poll again.',
    ru: 'У неудачного опроса нет события, которое можно повторить. Переотправьте его, чтобы опросить сервис снова.',
  },
  backlogFull: {
    en: 'The bundle has reached the limit of {limit, number} unfinished executions (MAX_UNFINISHED_EXECUTIONS).',
    ru: 'Связка достигла лимита незавершённых выполнений: {limit, number} (MAX_UNFINISHED_EXECUTIONS).',
  },
});

const ORIGINAL = {
  id: column.text,
  bundleId: column.text,
  workspaceId: column.text.as<WorkspaceId>(),
  attemptCount: column.number,
  size: column.number,
  isFailedPoll: column.boolean,
  orderKey: column.bytes.orNull,
  strictOrder: column.boolean,
  isStopped: column.boolean,
  version: column.number,
  ownerZone: column.text,
};
type Original = RowOf<typeof ORIGINAL>;

const ORIGINALS = `
  SELECT e.id, e.bundle_id, e.workspace_id, e.attempt_count, e.size, e.is_failed_poll, e.order_key, e.strict_order,
         b.version, b.status = 'stopped' AS is_stopped, users.timezone AS owner_zone
  FROM executions e JOIN bundles b ON b.id = e.bundle_id JOIN users ON users.id = b.owner_id
  WHERE e.id = ANY($1) AND e.workspace_id = $2 AND b.deleted_at IS NULL`;

/** Takes a place in a bundle's backlog, if there is one. */
type Admit = (bundleId: string) => Promise<boolean>;

export interface Replayed {
  executionId: string;
}

/** Makes a new execution of a stored event. It runs the bundle's current version from the trigger's filter on. */
@Injectable()
export class Replays {
  constructor(
    private readonly db: Database,
    private readonly settings: Settings,
    private readonly definitions: Definitions,
    private readonly reader: JournalReader,
    private readonly writer: JournalWriter,
    private readonly backlog: Backlog,
  ) {}

  async replay({ workspaceId }: Actor, id: string): Promise<Replayed> {
    const [original] = await this.db.rows(ORIGINAL, ORIGINALS, [[id], workspaceId]);
    const admit: Admit = (bundleId) => this.backlog.admit(bundleId);
    const replay = await this.prepare(this.db, found(original, 'execution'), admit);
    return this.db.transaction((tx) => this.add(tx, replay, id));
  }

  /**
   * Gives, for each id, its replay or why it has none. One event is in memory at a time. All is read through `tx`, since
   * a second connection might never come free, and would not see the replays that have been added so far.
   */
  async replayAll(tx: Transaction, workspaceId: WorkspaceId, ids: string[]): Promise<(Replayed | Problem)[]> {
    const originals = new Map((await tx.rows(ORIGINAL, ORIGINALS, [ids, workspaceId])).map((row) => [row.id, row]));
    const rooms = new Map<string, number>();
    const admit: Admit = async (bundleId) => {
      const room = rooms.get(bundleId) ?? (await this.backlog.room(bundleId, tx));
      rooms.set(bundleId, room - 1);
      return room > 0;
    };
    const results: (Replayed | Problem)[] = [];
    for (const id of ids) {
      try {
        const replay = await this.prepare(tx, found(originals.get(id), 'execution'), admit);
        results.push(await this.add(tx, replay, id));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        results.push(error);
      }
    }
    return results;
  }

  private async prepare(sql: Sql, original: Original, admit: Admit): Promise<NewExecution> {
    const { bundleId, workspaceId, version, ownerZone } = original;
    if (original.isFailedPoll) throw conflict('no_event', messages.noEvent());
    if (original.isStopped) throw bundleStopped();
    if (!(await admit(bundleId))) {
      throw conflict('backlog_full', messages.backlogFull({ limit: this.settings.env.MAX_UNFINISHED_EXECUTIONS }));
    }
    const definition = await this.definitions.of({ id: bundleId, version }, sql);
    const bundle = { id: bundleId, workspaceId };
    const source = { bundle, policy: definition.policy, zone: dateZoneOf(definition, ownerZone) };
    // The redactor learns the event's secrets, so they stay masked in the new execution.
    const redactor = new Redactor();
    const replay = await this.writer.prepare(source, await this.eventOf(sql, original, redactor), redactor);
    // An app names an event's record from the item as it was delivered, which is not stored.
    const hasAppOrder = definition.policy.orderBy === null && original.strictOrder;
    return hasAppOrder ? { ...replay, orderKey: original.orderKey, strictOrder: true } : replay;
  }

  /** Without its claim to an id, by which the replay would be dropped as a repeat. */
  private async eventOf(sql: Sql, original: Original, redactor: Redactor): Promise<EventRecord> {
    const record = await this.reader.openEvent(original, redactor, sql);
    if (record.unreadable === undefined) return eventIn(record, []);
    const event = eventIn(record, (await this.reader.openAll(original, redactor, sql)).attempts);
    // One that nobody has been able to read keeps its bytes, to be read with the trigger's current charset.
    return event.unreadable === undefined ? event : record;
  }

  private async add(tx: Transaction, replay: NewExecution, originalId: string): Promise<Replayed> {
    await this.writer.add(tx, [replay]);
    await tx.query('UPDATE executions SET replay_of = $2 WHERE id = $1', [replay.id, originalId]);
    return { executionId: replay.id };
  }
}
