import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Clock } from '../clock/clock.js';
import { isTransient } from '../database/transient.js';
import { Log } from '../log.js';

const TICK_MS = 500;

/** One pass over what is due. It answers `true` if it left more to do, and is then called again at once. */
type Pass = () => Promise<boolean | void>;

interface Duty {
  name: string;
  pass: Pass;
  pauseMs: number;
  lastDoneAt: number;
  running: Promise<void> | null;
}

/** Timers are columns; this tick runs the passes that read them. A slow duty delays only itself. */
@Injectable()
export class Duties {
  private readonly duties: Duty[] = [];
  private active = false;

  constructor(
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  add(name: string, pass: Pass, pauseMs = 0): void {
    this.duties.push({ name, pass, pauseMs, lastDoneAt: -Infinity, running: null });
  }

  start(): void {
    this.active = true;
  }

  async stop(): Promise<void> {
    this.active = false;
    for (const duty of this.duties) await duty.running;
  }

  @Interval(TICK_MS)
  async tick(): Promise<void> {
    if (!this.active) return;
    const now = this.clock.now().getTime();
    const due = this.duties.filter((duty) => Math.abs(now - duty.lastDoneAt) >= duty.pauseMs);
    await Promise.all(due.map((duty) => (duty.running ??= this.run(duty, now).finally(() => (duty.running = null)))));
  }

  private async run(duty: Duty, now: number): Promise<void> {
    try {
      while ((await duty.pass()) && this.active);
      duty.lastDoneAt = now;
    } catch (error) {
      if (!isTransient(error)) this.log.error('A duty failed', error, { duty: duty.name });
    }
  }
}
