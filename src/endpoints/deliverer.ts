import { Injectable } from '@nestjs/common';
import { Clock } from '../platform/clock/clock.js';
import { columns, Database, type Sql } from '../platform/database/database.js';
import { distinctValues } from '../platform/database/distinct.js';
import type { Json } from '../platform/json/json.js';
import { whileAlive, type Claim, type LaneKind, type Room } from '../platform/queue/lane-kind.js';
import { Lanes } from '../platform/queue/lanes.js';
import type { Tenure } from '../platform/queue/tenure.js';
import { fittingSql, weightSql } from '../platform/queue/weight.js';
import { Redactor } from '../platform/secrets/redactor.js';
import { Vault } from '../platform/secrets/vault.js';
import { Calls } from './calls.service.js';
import { DeliveryRecorder } from './delivery-recorder.js';
import { DeliveryStarter } from './delivery-starter.js';
import { DISABLE_AT_FAILURES } from './delivery.rules.js';
import type { EndpointEvent } from './endpoint.entity.js';
import { DELIVERIES } from './events.service.js';

type ClaimedEvent = EndpointEvent & { laneKey: string; size: number };

const PENDING = `
  SELECT value AS id FROM (${distinctValues('endpoint_id', 'endpoint_events', 'due_at IS NOT NULL')}) waiting
  WHERE (SELECT min(due_at) FROM endpoint_events WHERE endpoint_id = value) <= $1`;

/** No more calls are in flight than may still fail, so a dead receiver costs 10 units of quota and not one more. */
const CLAIM = `
  WITH picked AS (
    SELECT due.*, room.id AS lane, lane_weight
    FROM unnest($1::uuid[], $2::int[], $3::bigint[]) AS room (id, running, lane_weight) JOIN endpoints USING (id), LATERAL (
      SELECT id, seq, ${weightSql('octet_length(data)')} AS weight
      FROM endpoint_events WHERE endpoint_id = room.id AND due_at <= $6 AND claim IS NULL ORDER BY due_at, seq
      LIMIT greatest(0, greatest(1, ${DISABLE_AT_FAILURES} - consecutive_failures) - running) FOR UPDATE SKIP LOCKED
    ) due
  )
  UPDATE endpoint_events SET claim = $4
  WHERE ${whileAlive('$5')} AND id = ANY (ARRAY(SELECT id FROM (${fittingSql('picked', '$7')}) fitting))
  RETURNING *, endpoint_id AS lane_key, octet_length(data) AS size`;

const RELEASE = `
  UPDATE endpoint_events SET claim = NULL
  WHERE endpoint_id = ANY($1) AND due_at IS NOT NULL AND claim = coalesce($2, claim) AND id = coalesce($3, id)`;

/** Sends events, in one lane per endpoint. */
@Injectable()
export class Deliverer implements LaneKind<ClaimedEvent> {
  readonly name = DELIVERIES;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly vault: Vault,
    private readonly starter: DeliveryStarter,
    private readonly calls: Calls,
    private readonly recorder: DeliveryRecorder,
    lanes: Lanes,
  ) {
    lanes.register(this);
  }

  async pending(): Promise<string[]> {
    return (await this.db.query<{ id: string }>(PENDING, [this.clock.now()])).map(({ id }) => id);
  }

  claim(rooms: Room[], { token, processId, weight }: Claim): Promise<ClaimedEvent[]> {
    const cells = columns(rooms, (room) => [room.key, room.running, room.weight]);
    return this.db.query(CLAIM, [...cells, token, processId, this.clock.now(), weight]);
  }

  async release(sql: Sql, endpointIds: string[], token?: string, event?: ClaimedEvent): Promise<void> {
    await sql.query(RELEASE, [endpointIds, token, event?.id]);
  }

  async run(event: ClaimedEvent, _token: string, tenure: Tenure): Promise<void> {
    const redactor = new Redactor();
    const body = this.vault.load<Json>(event, redactor);
    await tenure.proceed();
    const begun = await this.starter.start(event, body);
    if (!begun) return;
    const outgoing = {
      eventId: event.id,
      attempt: event.attempts + 1,
      test: false,
      body,
      headers: begun.headers,
      redactor,
      mayWrite: tenure.isSure,
    };
    const call = await this.calls.make(begun.endpoint, outgoing);
    await tenure.persist(() => this.recorder.record(event, call));
  }
}
