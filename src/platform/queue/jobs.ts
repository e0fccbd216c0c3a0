import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger, runTaskList, type WorkerEvents, type WorkerPool } from 'graphile-worker';
import type { Database, Sql } from '../database/database.js';
import type { Log } from '../log.js';

const STOP_MS = 5000;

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

  /**
   * Starts the pool, and starts another if a database outage has ended it.
   * Call it only while the database answers: a pool whose first statement fails for good never takes a job.
   */
  keepRunning(): void {
    if (this.pool) return;
    const logger = new Logger(() => (_level, message) => this.log.debug(message));
    const events = new EventEmitter() as WorkerEvents;
    // A pool that ends in an outage may never settle its promise, so it is given up as soon as it begins to end.
    events.once('pool:gracefulShutdown', () => (this.pool = null));
    const worker = {
      events,
      concurrentJobs: 2,
      useNodeTime: true,
      completeJobBatchDelay: 50,
      failJobBatchDelay: 50,
      logger,
    };
    const tasks = { drain: (payload: unknown) => this.drain(payload as DrainJob) };
    this.pool = runTaskList({ noHandleSignals: true, preset: { worker } }, tasks, this.db.pool);
    this.pool.promise.catch((error: unknown) => this.log.debug(`The job pool ended: ${String(error)}`));
  }

  /** In an outage the pool's shutdown fails or hangs. A job left locked does no harm, since the sweep finds its work. */
  async stop(): Promise<void> {
    await Promise.race([this.pool?.gracefulShutdown(), sleep(STOP_MS, null, { ref: false })]).catch(() => {});
  }
}
