import { Injectable } from '@nestjs/common';
import { type WorkspaceId } from '../accounts/workspace.entity.js';
import { Pruner } from '../journal/pruner.js';
import { findPage, mapPage, type Page } from '../platform/api/paging.js';
import { conflict, notFound } from '../platform/api/problem.js';
import { Clock } from '../platform/clock/clock.js';
import { Batcher } from '../platform/database/batcher.js';
import { columns, Database, type Transaction } from '../platform/database/database.js';
import { column, columnsOf } from '../platform/database/row-shape.js';
import { InputRows, Statement } from '../platform/database/statement.js';
import { type GroupWriter } from '../platform/database/write.js';
import { parseJson } from '../platform/json/json.js';
import { defineMessages } from '../platform/messages/messages.js';
import { Lanes } from '../platform/queue/lanes.js';
import { type Stored } from '../platform/secrets/vault.js';
import { timeOrderedId } from '../platform/time-ordered-id.js';
import { Endpoint, EndpointEvent } from './endpoint.entity.js';
import type { EndpointEventView, EventQuery, RecoveryView } from './endpoint.schemas.js';
import { Quota, quotaUsed } from './quota.js';

const messages = defineMessages('endpoint', {
  eventPending: { en: 'The event is being sent already.', ru: 'Событие уже отправляется.' },
  disabled: { en: 'The endpoint is disabled; enable it first.', ru: 'Адресат отключён; сначала включите его.' },
});

/** The lane kind that delivers; its keys are endpoint ids. */
export const DELIVERIES = 'deliveries';

const ADDED = new InputRows<NewEvent>('added', {
  id: ['uuid', ({ id }) => id],
  endpoint_id: ['uuid', ({ endpointId }) => endpointId],
  data: ['text', ({ data }) => data],
  sealed: ['bytea', ({ sealed }) => sealed],
});

const ADD = new Statement(`
  INSERT INTO endpoint_events (id, endpoint_id, created_at, data, sealed, status, due_at)
  SELECT added.id, endpoints.id, :now, data, added.sealed, CASE status WHEN 'enabled' THEN 'pending' ELSE 'held' END,
         CASE status WHEN 'enabled' THEN :now::timestamptz END
  FROM ${ADDED.sql} JOIN endpoints ON endpoints.id = endpoint_id ORDER BY place FOR KEY SHARE OF endpoints`);

const sendAgain = (which: string): string => `
  WITH again AS (
    UPDATE endpoint_events SET status = 'pending', due_at = $2, attempts = 0, sealed_headers = NULL, finished_at = NULL
    WHERE endpoint_id = $1 AND ${which} RETURNING 1
  ) SELECT count(*) FROM again`;

export type NewEvent = Stored & { id: string; endpointId: string };

export const newEvent = (endpointId: string, body: Stored): NewEvent => ({ id: timeOrderedId(), endpointId, ...body });

/** The events that wait for an endpoint, or have been sent to it. */
@Injectable()
export class EndpointEvents implements GroupWriter<NewEvent> {
  private readonly workspaceLookups = new Batcher(async (ids: string[]) => {
    const sql = 'SELECT id, workspace_id FROM endpoints WHERE id = ANY($1)';
    const endpoints = await this.db.rows({ workspaceId: column.text.as<WorkspaceId>(), id: column.text }, sql, [
      [...new Set(ids)],
    ]);
    return ids.map((id) => endpoints.find((endpoint) => endpoint.id === id)?.workspaceId);
  });

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly lanes: Lanes,
    private readonly quota: Quota,
    pruner: Pruner,
  ) {
    pruner.alsoPrune('endpoint_events', 'finished_at < $1');
  }

  async hasEndpoint(workspaceId: WorkspaceId, endpointId: string): Promise<boolean> {
    return (await this.workspaceLookups.add(endpointId)) === workspaceId;
  }

  async writeAll(tx: Transaction, events: NewEvent[]): Promise<void> {
    await tx.query(ADD.text, ADD.values({ now: this.clock.now(), ...ADDED.parameters(events) }));
    this.lanes.wake(
      tx,
      DELIVERIES,
      events.map(({ endpointId }) => endpointId),
    );
  }

  /** Those whose claim still stands, with their endpoints. Endpoints are locked first, as a deletion does. */
  async lockClaimed<Item extends { event: EndpointEvent }>(
    tx: Transaction,
    items: Item[],
    mode: 'KEY SHARE' | 'NO KEY UPDATE',
  ): Promise<(Item & { endpoint: Endpoint })[]> {
    const [endpointIds, ids] = columns(items, ({ event }) => [event.endpointId, event.id]);
    const endpoints = await tx.rows(
      columnsOf(Endpoint),
      `SELECT * FROM endpoints WHERE id = ANY($1) ORDER BY id FOR ${mode}`,
      [endpointIds],
    );
    const rows = await tx.rows(
      { id: column.text, claim: column.text.orNull },
      'SELECT id, claim FROM endpoint_events WHERE id = ANY($1) FOR UPDATE',
      [ids],
    );
    const claims = new Map(rows.map(({ id, claim }) => [id, claim]));
    return items.flatMap((item) => {
      const endpoint = endpoints.find(({ id }) => id === item.event.endpointId);
      return endpoint && claims.get(item.event.id) === item.event.claim ? [{ ...item, endpoint }] : [];
    });
  }

  /** An event in flight is left to the record of its attempt. */
  async holdPending(tx: Transaction, endpointId: string): Promise<void> {
    await tx.query(
      `UPDATE endpoint_events SET status = 'held', due_at = NULL WHERE endpoint_id = $1 AND due_at IS NOT NULL AND claim IS NULL`,
      [endpointId],
    );
  }

  async list({ id: endpointId }: Endpoint, { status, ...query }: EventQuery): Promise<Page<EndpointEventView>> {
    const page = await findPage(this.db.orm, EndpointEvent, { endpointId, ...(status && { status }) }, query);
    return mapPage(page, ({ id, attempts, dueAt, data, createdAt, ...event }) => {
      return { id, status: event.status, attempts, nextAttemptAt: dueAt, body: parseJson(data), createdAt };
    });
  }

  recover(endpoint: Endpoint, since: Date): Promise<RecoveryView> {
    return this.sendAgain(endpoint, `status IN ('held', 'failed') AND created_at >= $3`, since);
  }

  async resend(endpoint: Endpoint, id: string): Promise<void> {
    if (!(await this.db.orm.existsBy(EndpointEvent, { id, endpointId: endpoint.id }))) throw notFound('event');
    const { recovered } = await this.sendAgain(endpoint, `status <> 'pending' AND id = $3`, id);
    if (recovered === 0) throw conflict('event_pending', messages.eventPending());
  }

  private async sendAgain({ id, status, ownerId }: Endpoint, which: string, value: unknown): Promise<RecoveryView> {
    if (status === 'disabled') throw conflict('endpoint_disabled', messages.disabled());
    const quotaLeft = await this.quota.left(ownerId);
    if (quotaLeft === 0) throw quotaUsed();
    return this.db.transaction(async (tx) => {
      const [again] = await tx.rows({ count: column.number }, sendAgain(which), [id, this.clock.now(), value]);
      this.lanes.wake(tx, DELIVERIES, [id]);
      return { recovered: again?.count ?? 0, quotaLeft };
    });
  }
}
