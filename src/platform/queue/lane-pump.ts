import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../database/database.js';
import { lull } from '../database/lull.js';
import { isTransient } from '../database/transient.js';
import type { Log } from '../log.js';
import type { LaneKind, MayGrow, Room, Work } from './lane-kind.js';
import { Interrupted, type Tenure } from './tenure.js';
import { fits, weightOf } from './weight.js';

/** An idle lane keeps its lease this long, so that the next event need not take it again. */
const LINGER_MS = 30_000;
const PAUSE_AFTER_FAULT_MS = 1000;

/** Gives this process's leases among the keys, after taking those that were free. */
const ACQUIRE = `
  WITH taken AS (
    INSERT INTO leases (kind, key, process_id)
    SELECT $1, key, id FROM unnest($2::text[]) key, processes WHERE id = $3 ORDER BY key
    ON CONFLICT DO NOTHING RETURNING key
  )
  SELECT key FROM taken UNION SELECT key FROM leases WHERE kind = $1 AND key = ANY($2) AND process_id = $3`;

interface Lane {
  running: number;
  weight: number;
  usedAt: number;
}

/** Drains one kind's lanes for one tenure. A single loop takes leases and claims work, for all lanes at once. */
export class LanePump {
  private readonly lanes = new Map<string, Lane>();
  private readonly stirred = new Set<string>();
  private readonly inFlight = new Set<Promise<void>>();
  private busyLanes = 0;
  private weight = 0;
  private stirs = 0;
  private loop: Promise<void> | null = null;
  private tidiedAt = performance.now();

  constructor(
    private readonly kind: LaneKind,
    readonly tenure: Tenure,
    private readonly capacity: number,
    private readonly db: Database,
    private readonly log: Log,
  ) {}

  get isIdle(): boolean {
    return this.loop === null && this.inFlight.size === 0;
  }

  holds(key: string): boolean {
    return this.lanes.has(key);
  }

  /** Looks for work in these lanes, unless another process holds them. */
  stir(keys: Iterable<string>): void {
    for (const key of keys) this.stirred.add(key);
    this.stirs++;
    this.loop ??= this.pump();
  }

  async finish(): Promise<void> {
    await this.loop;
    await Promise.all(this.inFlight);
  }

  private async pump(): Promise<void> {
    do {
      await lull(() => this.stirs);
      const keys = [...this.stirred];
      this.stirred.clear();
      if (this.tenure.ended || this.tenure.closing) break;
      try {
        await this.acquire(keys.filter((key) => !this.lanes.has(key)));
        await this.claim(keys);
        await this.dropIdleLanes();
      } catch (error) {
        // The next sweep stirs these lanes again.
        await this.pauseAfter(error);
      }
    } while (this.stirred.size > 0);
    this.loop = null;
  }

  private async acquire(keys: string[]): Promise<void> {
    if (keys.length === 0) return;
    const values = [this.kind.name, keys, this.tenure.id];
    const held = await this.tenure.persist(() => this.db.query<{ key: string }>(ACQUIRE, values));
    for (const { key } of held) this.lanes.set(key, { running: 0, weight: 0, usedAt: performance.now() });
  }

  private roomsIn(keys: string[]): Room[] {
    const lanes = keys.flatMap((key) => (this.lanes.has(key) ? [{ key, ...(this.lanes.get(key) as Lane) }] : []));
    const contenders = this.busyLanes + lanes.filter((lane) => lane.running === 0).length;
    // Every lane gets at least one slot, so that no number of hanging partners shuts it out.
    const share = Math.max(1, Math.floor(this.capacity / contenders));
    return lanes.filter((lane) => lane.running < share).map((lane) => ({ ...lane, share }));
  }

  private async claim(keys: string[]): Promise<void> {
    const rooms = this.roomsIn(keys);
    if (rooms.length === 0) return;
    const token = randomUUID();
    try {
      const claim = { token, processId: this.tenure.id, weight: this.weight };
      for (const work of await this.kind.claim(rooms, claim)) this.begin(work, token);
    } catch (error) {
      // The claim may have been committed although its answer was lost.
      await this.tenure.persist(() => this.kind.release(this.db, keys, token));
      throw error;
    }
  }

  private begin(work: Work, token: string): void {
    const lane = this.lanes.get(work.laneKey) as Lane;
    if (lane.running++ === 0) this.busyLanes++;
    let weight = 0;
    const weigh: MayGrow = (size) => {
      const more = weightOf(size) - weight;
      weight += more;
      lane.weight += more;
      this.weight += more;
      return fits(weight, lane.weight - weight, this.weight - weight);
    };
    weigh(work.size ?? 0);
    const running = this.run(work, token, weigh).then(() => {
      if (--lane.running === 0) this.busyLanes--;
      weigh(0);
      lane.usedAt = performance.now();
      this.inFlight.delete(running);
      this.stir([work.laneKey]);
    });
    this.inFlight.add(running);
  }

  private async run(work: Work, token: string, mayGrow: MayGrow): Promise<void> {
    try {
      await this.kind.run(work, token, this.tenure, mayGrow);
    } catch (error) {
      if (!(error instanceof Interrupted)) await this.pauseAfter(error);
      await this.tenure
        .persist(() => this.kind.release(this.db, [work.laneKey], token, work))
        .catch((cause: unknown) => this.pauseAfter(cause));
    }
  }

  private async pauseAfter(error: unknown): Promise<void> {
    if (!isTransient(error)) this.log.error('Work failed, and will be tried again', error, { kind: this.kind.name });
    await sleep(PAUSE_AFTER_FAULT_MS);
  }

  private async dropIdleLanes(): Promise<void> {
    const now = performance.now();
    if (now - this.tidiedAt < LINGER_MS / 10) return;
    this.tidiedAt = now;
    const idle = [...this.lanes].filter(([, lane]) => lane.running === 0 && now - lane.usedAt > LINGER_MS);
    if (idle.length === 0) return;
    for (const [key] of idle) this.lanes.delete(key);
    const values = [this.kind.name, idle.map(([key]) => key), this.tenure.id];
    await this.tenure.persist(() =>
      this.db.query('DELETE FROM leases WHERE kind = $1 AND key = ANY($2) AND process_id = $3', values),
    );
  }
}
