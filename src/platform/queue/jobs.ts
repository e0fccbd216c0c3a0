import { Logger, runTaskList, type WorkerPool } from 'graphile-worker';
import type { Database, Sql } from '../database/database.js';
import type { Log } from '../log.js';

export interface DrainJob {
  kind: string;
  keys: string[];
}

/** Due at the epoch, so that no difference between two machines' clocks can delay it. */
export async function addDrainJob(sql: Sql, job: DrainJob): Promise<void> {
  await sql.query(`SELECT FROM graphile_worker.add_job('drain', $1::json, run_at => 'epoch')`, [JSON.stringify(job)]);
}

export async function unlockJobs(sql: Sql, poolIds: string[]): Promise<void> {
  await sql.query('SELECT graphile_worker.force_unlock_workers($1)', [poolIds]);
}

/** Graphile Worker's pool, which hands each drain job to exactly one process. */
export class JobPool {
  private pool: WorkerPool | null = null;

  constructor(
    private readonly db: Database,
    private readonly log: Log,
    private readonly drain: (job: DrainJob) => Promise<void>,
  ) {}

  get id(): string {
    return this.pool?.id ?? '';
  }

  /** Starts the pool, and starts another if a database outage has ended it. */
  keepRunning(): void {
    if (this.pool) return;
    const logger = new Logger(() => (_level, message) => this.log.debug(message));
    const worker = { concurrentJobs: 2, useNodeTime: true, completeJobBatchDelay: 50, failJobBatchDelay: 50, logger };
    const tasks = { drain: (payload: unknown) => this.drain(payload as DrainJob) };
    const pool = (this.pool = runTaskList({ noHandleSignals: true, preset: { worker } }, tasks, this.db.pool));
    const forget = (): void => void (this.pool = null);
    pool.promise.then(forget, forget);
  }

  async stop(): Promise<void> {
    await this.pool?.gracefulShutdown();
  }
}
