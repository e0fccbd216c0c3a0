import { Injectable } from '@nestjs/common';
import { Definitions } from '../../bundles/definitions.js';
import type { ApiTrigger } from '../../bundles/triggers/api-trigger.schema.js';
import { Backlog } from '../../journal/backlog.js';
import type { Cause } from '../../journal/execution.entity.js';
import { Clock } from '../../platform/clock/clock.js';
import { Database, type Sql } from '../../platform/database/database.js';
import { whileAlive, type Claim, type LaneKind, type Room } from '../../platform/queue/lane-kind.js';
import { Lanes } from '../../platform/queue/lanes.js';
import type { Tenure } from '../../platform/queue/tenure.js';
import { Redactor } from '../../platform/secrets/redactor.js';
import { PollReader } from './poll-reader.js';
import { PollRecorder } from './poll-recorder.js';
import { POLLS } from './poll-schedule.js';

interface DuePoll {
  laneKey: string;
  userId: string;
  version: number;
  cause: Cause;
}

const PENDING = `
  SELECT id FROM bundles JOIN poll_states ON bundle_id = id WHERE next_poll_at <= $1 AND claim IS NULL
  ORDER BY next_poll_at LIMIT 500`;

/** The bundle's lock keeps an edit from slipping in between reading its version and setting the claim. */
const CLAIM = `
  WITH due AS (
    SELECT id, user_id, version FROM bundles WHERE id = ANY($1) AND next_poll_at <= $2 AND ${whileAlive('$4')}
    FOR NO KEY UPDATE SKIP LOCKED
  )
  UPDATE poll_states SET claim = $3, requested = false FROM due WHERE bundle_id = id AND claim IS NULL
  RETURNING id AS lane_key, user_id, version, cause`;

/** Makes the polls that are due, one at a time per bundle. */
@Injectable()
export class Poller implements LaneKind<DuePoll> {
  readonly name = POLLS;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly definitions: Definitions,
    private readonly backlog: Backlog,
    private readonly reader: PollReader,
    private readonly recorder: PollRecorder,
    lanes: Lanes,
  ) {
    lanes.register(this);
  }

  async pending(): Promise<string[]> {
    return (await this.db.query<{ id: string }>(PENDING, [this.clock.now()])).map(({ id }) => id);
  }

  claim(rooms: Room[], { token, processId }: Claim): Promise<DuePoll[]> {
    const idle = rooms.filter(({ running }) => running === 0).map(({ key }) => key);
    return this.db.query(CLAIM, [idle, this.clock.now(), token, processId]);
  }

  async release(sql: Sql, bundleIds: string[], token?: string): Promise<void> {
    const release = 'UPDATE poll_states SET claim = NULL WHERE bundle_id = ANY($1) AND claim = coalesce($2, claim)';
    await sql.query(release, [bundleIds, token]);
  }

  async run({ laneKey: bundleId, userId, version, cause }: DuePoll, token: string, tenure: Tenure): Promise<void> {
    const { trigger, policy } = await this.definitions.of({ id: bundleId, version });
    const [startedAt, started, redactor] = [this.clock.now(), performance.now(), new Redactor()];
    const poll = { bundleId, token, trigger: trigger as ApiTrigger, policy, redactor, cause, startedAt, durationMs: 0 };
    // The items stay with the API until there is room for them.
    if ((await this.backlog.room(bundleId)) <= 0) return this.recorder.skipped(poll);

    await tenure.proceed();
    const found = await this.reader.read(userId, poll.trigger, redactor);
    poll.durationMs = Math.round(performance.now() - started);
    await tenure.persist(() =>
      Array.isArray(found) ? this.recorder.good(poll, found) : this.recorder.failed(poll, found),
    );
  }
}
