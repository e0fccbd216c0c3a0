/** How long all expressions together may run before the event loop gets on with other work. */
const SLICE_MS = 4;
/** Up to this much use, the least served goes first. Past it the oldest does, so that few hold much memory. */
const QUICK_MS = 20;

/** One evaluation's share of the thread. Time spent waiting for a turn is not counted as its own. */
export class Turn {
  private static holder: Turn | undefined;
  private static readonly unfinished = new Set<Turn>();
  private static sliceEnd: number | undefined;

  private usedMs = 0;
  private since = 0;
  private waiting: Promise<void> | undefined;
  private wake: (() => void) | undefined;

  static get current(): Turn | undefined {
    return Turn.holder;
  }

  get spentMs(): number {
    return this.usedMs + (Turn.holder === this ? performance.now() - this.since : 0);
  }

  /** Gives a promise to wait for, unless this evaluation may go on at once. */
  proceed(): Promise<void> | undefined {
    if (this.waiting) return this.waiting;
    if (Turn.holder === this && Turn.sliceHasTime()) return undefined;
    this.release();
    Turn.unfinished.add(this);
    const waiting = (this.waiting = new Promise<void>((resolve) => (this.wake = resolve)));
    Turn.dispatch();
    return waiting;
  }

  finish(): void {
    this.release();
    Turn.unfinished.delete(this);
    Turn.dispatch();
  }

  private release(): void {
    this.usedMs = this.spentMs;
    if (Turn.holder === this) Turn.holder = undefined;
  }

  private static sliceHasTime(): boolean {
    if (Turn.sliceEnd === undefined) {
      Turn.sliceEnd = performance.now() + SLICE_MS;
      setImmediate(() => {
        Turn.sliceEnd = undefined;
        Turn.dispatch();
      });
    }
    return performance.now() < Turn.sliceEnd;
  }

  private static dispatch(): void {
    if (Turn.holder || Turn.unfinished.size === 0 || !Turn.sliceHasTime()) return;
    let next: Turn | undefined;
    for (const turn of Turn.unfinished) {
      if (!next || Math.min(turn.usedMs, QUICK_MS) < Math.min(next.usedMs, QUICK_MS)) next = turn;
      if (next.usedMs === 0) break;
    }
    if (!next) return;
    Turn.holder = next;
    next.since = performance.now();
    next.waiting = undefined;
    next.wake?.();
  }
}
