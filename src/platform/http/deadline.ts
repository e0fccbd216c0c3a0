/** A timer that is later than this was held up by a frozen process or a blocked event loop. */
const STALL_MS = 100;
/** Keeps a request from living for ever in a process that stalls all the time. */
const MAX_EXTENSIONS = 3;

/** The time that one request has over all of its hops. Our own stalls are given back. */
export class Deadline {
  expired = false;
  /** Set by the hop that is under way. */
  onExpiry?: () => void;
  private timer?: NodeJS.Timeout;
  private extensions = 0;
  private dueAt = 0;

  constructor(private readonly totalMs: number) {
    this.wait(totalMs);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** Stands still during work of ours, for which the service has to wait. */
  async excusing(work: Promise<void>): Promise<void> {
    if (!this.timer) return work;
    const leftMs = this.dueAt - performance.now();
    clearTimeout(this.timer);
    await work;
    if (this.timer) this.wait(Math.max(0, leftMs));
  }

  private wait(ms: number): void {
    clearTimeout(this.timer);
    this.dueAt = performance.now() + ms;
    this.timer = setTimeout(() => {
      const lateMs = performance.now() - this.dueAt;
      if (lateMs > STALL_MS && this.extensions++ < MAX_EXTENSIONS) this.wait(Math.min(lateMs, this.totalMs));
      // Timers run before sockets are read, and an answer that has already arrived is in time.
      else setImmediate(() => this.expire());
    }, ms);
  }

  private expire(): void {
    this.expired = true;
    this.onExpiry?.();
  }
}
