import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Log } from '../log.js';
import { RECONNECT_MS, Tenure } from './tenure.js';

export const WAKE_CHANNEL = 'sheaf_wake';
const BEAT_MS = 500;
const ANSWER_MS = 5000;

/** The advisory lock that a process holds for as long as its connection lives. */
export const presenceLock = (id: string): string => `hashtextextended(${id}::text, 0)`;

/** Tells the other processes that this one lives, on a connection of its own that load cannot starve. */
export class Heartbeat {
  tenure = new Tenure();
  private client: pg.Client | null = null;
  private registered = false;
  private steadySince = Infinity;
  private failing = false;
  private readonly stopping = new AbortController();
  private loop: Promise<void> = Promise.resolve();

  constructor(
    private readonly url: string,
    private readonly log: Log,
    private readonly poolId: () => string,
    private readonly onWake: (payload: string) => void,
  ) {}

  /** After an outage every heartbeat is stale, so nobody is judged until the others could reconnect too. */
  get mayJudgeOthers(): boolean {
    return performance.now() >= this.steadySince;
  }

  async start(): Promise<void> {
    await this.beat();
    this.steadySince = 0;
    this.loop = this.keepBeating();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.loop;
    await this.client?.end();
  }

  private async keepBeating(): Promise<void> {
    const { signal } = this.stopping;
    while (await sleep(BEAT_MS, true, { signal }).catch(() => false)) {
      try {
        await this.beat();
        if (this.failing) this.log.info('The database is back');
        this.failing = false;
        this.steadySince = Math.min(this.steadySince, performance.now() + 2 * RECONNECT_MS);
      } catch (error) {
        if (!this.failing) this.log.error('The database is away; work waits for it', error);
        this.failing = true;
        this.disconnect();
      }
    }
  }

  private disconnect(): void {
    this.tenure.doubt();
    this.steadySince = Infinity;
    void this.client?.end().catch(() => {});
    this.client = null;
  }

  private async connect(): Promise<pg.Client> {
    const options = { connectionTimeoutMillis: ANSWER_MS, query_timeout: ANSWER_MS, application_name: 'sheaf' };
    const client = (this.client = new pg.Client({ connectionString: this.url, ...options }));
    client.on('error', () => this.client === client && this.disconnect());
    client.on('notification', ({ payload }) => this.onWake(payload ?? ''));
    await client.connect();
    await client.query(`LISTEN ${WAKE_CHANNEL}`);
    await client.query(`SELECT pg_advisory_lock_shared(${presenceLock('$1')})`, [this.tenure.id]);
    return client;
  }

  private async beat(): Promise<void> {
    const client = this.client ?? (await this.connect());
    const sentAt = performance.now();
    const { rowCount } = await client.query(
      this.registered
        ? 'UPDATE processes SET heartbeat_at = now(), pool_id = $2 WHERE id = $1'
        : 'INSERT INTO processes (id, pool_id, heartbeat_at) VALUES ($1, $2, now()) ON CONFLICT (id) DO UPDATE SET heartbeat_at = now()',
      [this.tenure.id, this.poolId()],
    );
    this.registered = rowCount === 1;
    if (this.registered) return this.tenure.confirm(sentAt);

    this.log.warn('This process was taken for dead, and its work was handed on; it joins again');
    this.tenure.ended = true;
    this.tenure = Object.assign(new Tenure(), { closing: this.tenure.closing });
    this.disconnect();
  }
}
