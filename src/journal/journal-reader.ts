import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../accounts/actor.js';
import type { Page } from '../platform/api/paging.js';
import { found } from '../platform/api/problem.js';
import { columns, Database, type Sql } from '../platform/database/database.js';
import { column, columnsOf, type RowOf } from '../platform/database/row-shape.js';
import { Statement } from '../platform/database/statement.js';
import { parseJson } from '../platform/json/json.js';
import { heapBytesOf, SMALL_BYTES } from '../platform/memory/estimate.js';
import { MemoryGovernor } from '../platform/memory/memory-governor.js';
import { Reservation } from '../platform/memory/reservation.js';
import type { Redactor } from '../platform/secrets/redactor.js';
import { heapBytesOfStored, Vault, type Stored } from '../platform/secrets/vault.js';
import { showAttempt, showAttemptHead } from './attempt-view.js';
import { HAS_ERROR, HEAD_CHARACTERS, ITEM_INDEXES } from './attempt.sql.js';
import { callLinks } from './call-links.js';
import { digestLinks } from './digest-links.js';
import { tellingFields } from './event-fields.rules.js';
import { Execution, SHOWN_STATUS, StoredAttempt } from './execution.entity.js';
import { FilterSql } from './journal-filter.sql.js';
import type {
  AttemptQuery,
  AttemptView,
  ExecutionQuery,
  ExecutionView,
  JournalPage,
  JournalQuery,
  Status,
  SummaryView,
} from './journal.schemas.js';
import { RecordLocks } from './record-locks.js';
import { placeInOrder } from './record-order.js';
import { type Attempt, type AttemptData, type NumberRange } from './records.js';
import { spellOut } from './shorthand.js';
import { eventIn, type EventRecord } from './stored-event.js';
import { ExecutionTooLarge } from './too-large.js';

/** A search reads this many executions at a time, and gives up its turn after this long. */
const SEARCH_WINDOW = 1000;
const SEARCH_MS = 1200;

/** Enough for the fields that say whose event it is. */
const EVENT_START = 'left(data, 8192)';
/** It counts whole characters, and so cuts no emoji in two. */
const PREVIEW = /^.{0,160}/su;

/** An event is stored with its body first. */
function previewOf(eventStart: string): string {
  const body = PREVIEW.exec(eventStart.slice('{"body":'.length))?.[0] ?? '';
  return body.split(',"query":{')[0] as string;
}

const LATEST_REPLAY = 'SELECT id FROM executions WHERE replay_of = $1 ORDER BY seq DESC LIMIT 1';

const ATTEMPT_NUMBERS = new Statement(`
  SELECT number FROM attempts
  WHERE execution_id = :id AND number < :before::bigint AND (:stepKey::text IS NULL OR step_key = :stepKey)
    AND (:item::text IS NULL OR split_part(${ITEM_INDEXES}, ',', 1) = :item) AND (NOT :onlyErrors OR ${HAS_ERROR})
  ORDER BY number DESC LIMIT :limit`);

const ATTEMPTS_PER_PAGE = 1000;

/** Once the attempts have passed $4 bytes together, only the beginning of each is read. */
const ATTEMPTS_IN_RANGES = `
  SELECT execution_id, number, step_key, cause, outcome, started_at, duration_ms, is_past,
         is_past AND octet_length(data) > ${HEAD_CHARACTERS} AS is_cut,
         CASE WHEN is_past THEN left(data, $5) ELSE data END AS data, CASE WHEN NOT is_past THEN sealed END AS sealed
  FROM (
    SELECT attempts.*, sum(octet_length(data) + coalesce(octet_length(sealed), 0)) OVER (ORDER BY number) > $4 AS is_past
    FROM unnest($2::int[], $3::int[]) AS wanted (first, last), LATERAL (
      SELECT * FROM attempts WHERE execution_id = $1 AND number BETWEEN first AND last ORDER BY number
    ) attempts
  ) attempts ORDER BY number`;

type AttemptRow = StoredAttempt & { isPast: boolean; isCut: boolean };
type Counted = Pick<Execution, 'id' | 'attemptCount'>;
const SHOWN = { ...columnsOf(Execution), shownStatus: column.text.as<Status>(), eventStart: column.text };
type Shown = RowOf<typeof SHOWN>;

function summarize(row: Shown): SummaryView {
  const { id, bundleId, shownStatus: status, errorType: type, attemptCount, replayOf, createdAt, finishedAt } = row;
  const reason = row.errorReason ?? undefined;
  const error = type && { type, message: row.errorMessage ?? '', reason, stepKey: row.errorStep ?? '' };
  const nextResendAt = status === 'retrying' ? row.dueAt : null;
  const waitingUntil = status === 'waiting' ? row.dueAt : null;
  const times = { nextResendAt, waitingUntil, createdAt, finishedAt };
  const event = { preview: previewOf(row.eventStart), fields: tellingFields(row.eventStart) };
  return { id, bundleId, status, error, isFailedPoll: row.isFailedPoll, attemptCount, replayOf, ...event, ...times };
}

/** Ending at a known count, the attempts agree with the row that was read a moment before. */
function pagesOf(first: number, last: number): NumberRange[][] {
  const pages: NumberRange[][] = [];
  for (let from = first; from <= last; from += ATTEMPTS_PER_PAGE) {
    pages.push([[from, Math.min(from + ATTEMPTS_PER_PAGE - 1, last)]]);
  }
  return pages;
}

function positionOf(cursor: string): Pick<Execution, 'createdAt' | 'seq'> {
  const [time, seq] = cursor.split('_');
  return { createdAt: new Date(Number(time)), seq: Number(seq) };
}

const cursorAt = ({ createdAt, seq }: Execution): string => `${createdAt.getTime()}_${seq}`;

@Injectable()
export class JournalReader {
  constructor(
    private readonly locks: RecordLocks,
    private readonly db: Database,
    private readonly vault: Vault,
    private readonly memory: MemoryGovernor,
  ) {}

  async list(actor: Actor, { limit, cursor, ...filter }: JournalQuery): Promise<JournalPage> {
    const startedAt = performance.now();
    const matches: Shown[] = [];
    let before = cursor ? positionOf(cursor) : undefined;
    for (;;) {
      const sql = new FilterSql(actor.workspaceId, filter);
      const size = sql.sifts ? SEARCH_WINDOW : limit + 1;
      // The window's last row comes back even if it is no match, to say where the next window starts.
      const rows = await this.db.rows(
        { ...SHOWN, isMatch: column.boolean, place: column.number },
        `SELECT *, (SELECT ${EVENT_START} FROM events WHERE execution_id = e.id) AS event_start FROM (
           SELECT e.*, (${sql.sieve()}) IS TRUE AS is_match, row_number() OVER (ORDER BY created_at DESC, seq DESC) AS place
           FROM (${sql.candidates(size, before)} ORDER BY created_at DESC, seq DESC LIMIT ${size}) e
         ) e WHERE is_match OR place = ${size} ORDER BY place LIMIT ${limit + 2}`,
        sql.values,
      );
      matches.push(...rows.filter((row) => row.isMatch));
      const items = matches.slice(0, limit).map(summarize);
      if (matches.length > limit)
        return { items, nextCursor: cursorAt(matches[limit - 1] as Shown), searchedBackTo: null };

      const last = rows.find((row) => row.place === size);
      if (!last) return { items, nextCursor: null, searchedBackTo: null };
      if (performance.now() - startedAt > SEARCH_MS)
        return { items, nextCursor: cursorAt(last), searchedBackTo: last.createdAt };
      before = last;
    }
  }

  /** Data past what the heap has room for is left out, and marked so. */
  async read(actor: Actor, id: string, { attempts = Infinity }: ExecutionQuery = {}): Promise<ExecutionView> {
    const row = await this.find(actor, id);
    return this.withRoomFor(actor.workspaceId, row.size, () => this.show(row, attempts));
  }

  async attempts(actor: Actor, id: string, query: AttemptQuery): Promise<Page<AttemptView>> {
    const { limit, cursor, stepKey = null, item = null, onlyErrors = false } = query;
    const row = await this.find(actor, id);
    const before = cursor ?? row.attemptCount + 1;
    const values = ATTEMPT_NUMBERS.values({ id, before, stepKey, item, onlyErrors, limit: limit + 1 });
    const matches = await this.db.rows({ number: column.number }, ATTEMPT_NUMBERS.text, values);
    const ranges = matches.slice(0, limit).map(({ number }): NumberRange => [number, number]);
    if (ranges.length === 0) return { items: [], nextCursor: null };
    const views = await this.withRoomFor(actor.workspaceId, row.size, () =>
      this.showAttempts(row, [ranges], this.memory.limits.largest),
    );
    return { items: views.toReversed(), nextCursor: matches.length > limit ? String(views[0]?.number) : null };
  }

  private withRoomFor<Result>(owner: string, size: number, work: () => Promise<Result>): Promise<Result> {
    if (size <= SMALL_BYTES) return work();
    return new Reservation(owner).during(this.memory.parsing, this.memory.toParse(size), work);
  }

  private async show(row: Shown, mostAttempts: number): Promise<ExecutionView> {
    const { largest } = this.memory.limits;
    const { data } = await this.storedEvent(row.id);
    const eventBytes = heapBytesOf(data);
    const isTooLargeToShow = eventBytes > largest;
    const event = isTooLargeToShow ? undefined : (parseJson(data) as unknown as EventRecord);
    const firstShown = Math.max(1, row.attemptCount - mostAttempts + 1);
    // An event that was unreadable is in the attempt that read it, however long ago that was.
    const firstRead = event?.unreadable === undefined ? firstShown : 1;
    const room = isTooLargeToShow ? largest : largest - eventBytes;
    const attempts = await this.showAttempts(row, pagesOf(firstRead, row.attemptCount), room);
    const [replay] = await this.db.rows({ id: column.text }, LATEST_REPLAY, [row.id]);
    const { waitsBehind, overtakenBy } = await placeInOrder(this.db, row);
    const isPostponed = row.shownStatus === 'queued' && row.dueAt !== null;
    const lockHolder = isPostponed ? await this.locks.awaitedBy(row) : null;
    return {
      ...summarize(row),
      waitsBehind: waitsBehind ?? lockHolder,
      overtakenBy,
      ...(await digestLinks(this.db, row.id)),
      ...(await callLinks(this.db, row.id)),
      waitsForRateLimit: isPostponed && !lockHolder,
      version: row.version,
      replayedAs: replay?.id ?? null,
      trigger: event ? eventIn(event, attempts) : { body: null, query: {}, headers: {}, isTooLargeToShow },
      attempts: attempts.filter(({ number }) => number >= firstShown),
    };
  }

  async find(actor: Actor, id: string): Promise<Shown> {
    const [row] = await this.db.rows(
      SHOWN,
      `SELECT e.*, ${EVENT_START} AS event_start, ${SHOWN_STATUS} AS shown_status
       FROM executions e JOIN bundles b ON b.id = e.bundle_id JOIN events ON execution_id = e.id
       WHERE e.id = $1 AND e.workspace_id = $2 AND b.deleted_at IS NULL`,
      [id, actor.workspaceId],
    );
    return found(row, 'execution');
  }

  async storedEvent(executionId: string, sql: Sql = this.db): Promise<Stored> {
    const [row] = await sql.rows(
      { data: column.text, sealed: column.bytes.orNull },
      'SELECT data, sealed FROM events WHERE execution_id = $1',
      [executionId],
    );
    return found(row, 'execution');
  }

  /** Throws `ExecutionTooLarge` if their text alone is too much. */
  async storedAttempts(execution: Counted, ranges: NumberRange[], sql: Sql = this.db): Promise<StoredAttempt[]> {
    const { largest } = this.memory.limits;
    const rows = await this.attemptRows(execution, ranges, largest, 0, sql);
    if (rows.some(({ isPast }) => isPast)) throw new ExecutionTooLarge(largest);
    return rows;
  }

  /** The attempts with their secrets back in place, for steps to read. */
  async open(rows: StoredAttempt[], redactor: Redactor): Promise<Attempt[]> {
    const attempts: Attempt[] = [];
    for (const { data, sealed, ...head } of rows) {
      if (data.length > SMALL_BYTES) await setImmediate();
      attempts.push({ ...head, ...this.vault.load<AttemptData>({ data, sealed }, redactor) });
    }
    return attempts;
  }

  /** A whole execution with its secrets back in place. Throws `ExecutionTooLarge`. */
  async openAll(
    execution: Counted & Pick<Execution, 'bundleId' | 'size'>,
    redactor: Redactor,
    sql: Sql = this.db,
  ): Promise<{ record: EventRecord; attempts: Attempt[] }> {
    const { parsing, limits } = this.memory;
    return new Reservation(execution.bundleId).during(parsing, this.memory.toParse(execution.size), async () => {
      const event = await this.storedEvent(execution.id, sql);
      const rows = await this.storedAttempts(execution, [[1, execution.attemptCount]], sql);
      const heapBytes = [event, ...rows].reduce((sum, stored) => sum + heapBytesOfStored(stored), 0);
      if (heapBytes > limits.largest) throw new ExecutionTooLarge(limits.largest);
      return { attempts: await this.open(rows, redactor), record: this.vault.load<EventRecord>(event, redactor) };
    });
  }

  /** Its event with the secrets back in place. Throws `ExecutionTooLarge`. */
  async openEvent(
    { id, bundleId, size }: Pick<Execution, 'id' | 'bundleId' | 'size'>,
    redactor: Redactor,
    sql: Sql,
  ): Promise<EventRecord> {
    const { largest } = this.memory.limits;
    return this.withRoomFor(bundleId, size, async () => {
      const event = await this.storedEvent(id, sql);
      if (heapBytesOfStored(event) > largest) throw new ExecutionTooLarge(largest);
      return this.vault.load<EventRecord>(event, redactor);
    });
  }

  async lastStepKey({ id, attemptCount }: Pick<Execution, 'id' | 'attemptCount'>): Promise<string | undefined> {
    const sql = 'SELECT step_key FROM attempts WHERE execution_id = $1 AND number = $2';
    const [last] = await this.db.rows({ stepKey: column.text }, sql, [id, attemptCount]);
    return last?.stepKey;
  }

  /** Each of `pages` is read in one statement. */
  private async showAttempts(execution: Counted, pages: NumberRange[][], heapBytes: number): Promise<AttemptView[]> {
    const views: AttemptView[] = [];
    let room = heapBytes;
    for (const ranges of pages) {
      for (const row of await this.attemptRows(execution, ranges, room, HEAD_CHARACTERS)) {
        if (row.data.length > SMALL_BYTES) await setImmediate();
        const bytes = row.isCut ? Infinity : heapBytesOf(row.data);
        const fits = bytes <= room;
        if (fits) room -= bytes;
        views.push(fits ? showAttempt(row) : showAttemptHead(row));
      }
    }
    return views;
  }

  private async attemptRows(
    { id }: Counted,
    ranges: NumberRange[],
    maxBytes: number,
    headCharacters: number,
    sql: Sql = this.db,
  ): Promise<AttemptRow[]> {
    const values = [id, ...columns(ranges, (range) => range), maxBytes, headCharacters];
    const rows = await sql.rows(
      { ...columnsOf(StoredAttempt), isPast: column.boolean, isCut: column.boolean },
      ATTEMPTS_IN_RANGES,
      values,
    );
    return rows.map((row) => ({ ...row, data: spellOut(row.data) }));
  }
}
