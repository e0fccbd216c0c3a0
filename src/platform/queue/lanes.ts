import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Database, type Transaction } from '../database/database.js';
import { Log } from '../log.js';
import { Duties } from './duties.js';
import { Heartbeat, presenceLock, WAKE_CHANNEL } from './heartbeat.js';
import { addDrainJob, JobPool, unlockJobs, type DrainJob } from './jobs.js';
import type { LaneKind, Work } from './lane-kind.js';
import { LanePump } from './lane-pump.js';
import { LEASE_MS, RECONNECT_MS } from './tenure.js';

/** The lock is free once a process's connection is gone, which tells a killed process from a stalled one. */
const DEAD_PROCESSES = `
  SELECT id, pool_id FROM processes
  WHERE id <> $1 AND CASE
    WHEN heartbeat_at > now() - ${RECONNECT_MS} * interval '1 ms' THEN false
    WHEN heartbeat_at < now() - ${LEASE_MS} * interval '1 ms' THEN true
    ELSE pg_try_advisory_xact_lock(${presenceLock('id')}) END
  FOR UPDATE SKIP LOCKED`;

/** Gets work from the tables to the processes that run it, and takes it back from those that die. */
@Injectable()
export class Lanes {
  private readonly kinds = new Map<string, LaneKind>();
  private readonly pumps = new Map<string, LanePump>();
  private readonly heartbeat: Heartbeat;
  private readonly jobs: JobPool;
  private working = false;

  constructor(
    private readonly db: Database,
    private readonly duties: Duties,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.jobs = new JobPool(db, log, (job) => this.drain(job));
    this.heartbeat = new Heartbeat(
      db.url,
      log,
      () => this.jobs.id,
      (payload) => this.stirIfHeld(payload),
    );
    duties.add('recover from dead processes', () => this.reap());
  }

  get isIdle(): boolean {
    return [...this.pumps.values()].every((pump) => pump.isIdle);
  }

  register<W extends Work>(kind: LaneKind<W>): void {
    this.kinds.set(kind.name, kind);
    // The tables are the truth: this sweep finds what is due, and heals any wake-up that was lost.
    this.duties.add(`sweep ${kind.name}`, async () => this.pumpOf(kind.name)?.stir(await kind.pending()));
  }

  holdsAll(kind: string, keys: string[]): boolean {
    const pump = this.pumpOf(kind);
    return keys.every((key) => pump?.holds(key));
  }

  /** Says that committed work is ready in lanes that this process holds. */
  stir(kind: string, keys: string[]): void {
    this.pumpOf(kind)?.stir(keys);
  }

  /** Says that the transaction makes work ready. A lane that this process holds needs no job. */
  async wake(tx: Transaction, kind: string, keys: string[]): Promise<void> {
    const pump = this.pumpOf(kind);
    const elsewhere = [...new Set(keys)].filter((key) => !pump?.holds(key));
    if (elsewhere.length > 0) await addDrainJob(tx, { kind, keys: elsewhere });
    tx.afterCommit(() => pump?.stir(keys));
  }

  async start(): Promise<void> {
    this.jobs.keepRunning();
    await this.heartbeat.start();
    this.working = true;
    this.duties.start();
  }

  /** Lets the requests in flight finish, then hands everything else on. */
  async stop(): Promise<void> {
    if (!this.working) return;
    this.working = false;
    this.heartbeat.tenure.closing = true;
    await this.duties.stop();
    await Promise.all([this.jobs.stop(), ...[...this.pumps.values()].map((pump) => pump.finish())]);
    await this.heartbeat.stop();
    await this.db
      .transaction((tx) => this.bury(tx, [this.heartbeat.tenure.id]))
      .catch((error: unknown) => this.log.error('Could not hand work on; the next process will take it', error));
  }

  private pumpOf(name: string): LanePump | undefined {
    const [kind, { tenure }] = [this.kinds.get(name), this.heartbeat];
    if (!kind || !this.working) return undefined;
    if (this.pumps.get(name)?.tenure !== tenure) {
      this.pumps.set(name, new LanePump(kind, tenure, this.settings.env.MAX_IN_FLIGHT, this.db, this.log));
    }
    return this.pumps.get(name);
  }

  private async drain({ kind, keys }: DrainJob): Promise<void> {
    const pump = this.pumpOf(kind);
    pump?.stir(keys);
    const elsewhere = keys.filter((key) => !pump?.holds(key));
    if (elsewhere.length === 0) return;
    await this.db.query(
      `SELECT pg_notify('${WAKE_CHANNEL}', kind || ' ' || key) FROM leases WHERE kind = $1 AND key = ANY($2)`,
      [kind, elsewhere],
    );
  }

  private stirIfHeld(payload: string): void {
    const [kind = '', key = ''] = payload.split(' ');
    const pump = this.pumpOf(kind);
    if (pump?.holds(key)) pump.stir([key]);
  }

  private async reap(): Promise<void> {
    if (!this.heartbeat.mayJudgeOthers) return;
    this.jobs.keepRunning();
    await this.db.transaction(async (tx) => {
      const dead = await tx.query<{ id: string; poolId: string }>(DEAD_PROCESSES, [this.heartbeat.tenure.id]);
      if (dead.length === 0) return;
      const ids = dead.map(({ id }) => id);
      const poolIds = dead.map(({ poolId }) => poolId);
      await this.bury(tx, ids);
      await unlockJobs(tx, poolIds);
      tx.afterCommit(() => this.log.warn('Took over the work of dead processes', { processes: ids }));
    });
  }

  private async bury(tx: Transaction, processIds: string[]): Promise<void> {
    const leases = await tx.query<DrainJob>(
      `WITH ended AS (DELETE FROM leases WHERE process_id = ANY($1) RETURNING kind, key)
       SELECT kind, array_agg(key) AS keys FROM ended GROUP BY kind`,
      [processIds],
    );
    for (const { kind, keys } of leases) {
      await this.kinds.get(kind)?.release(tx, keys);
      await this.wake(tx, kind, keys);
    }
    await tx.query('DELETE FROM processes WHERE id = ANY($1)', [processIds]);
  }
}
