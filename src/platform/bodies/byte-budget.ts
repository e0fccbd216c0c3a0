/** A body up to this size is about what Node buffers for a connection in any case, so it never waits for large ones. */
export const SMALL_BYTES = 64 * 1024;

const MOST_WAITING = 1024;
const MOST_WAITING_PER_OWNER = MOST_WAITING / 2;

export interface BudgetLimits {
  bytes: number;
  /** The most that one owner holds, so that it leaves room for the others. */
  bytesPerOwner: number;
  /** Turns away what waits too long, or finds too many waiting. Without it, all wait for their turn. */
  patience?: { waitMs: number; refusal: () => Error };
}

/** Gives back all but this many of the bytes that were taken. */
export type Shrink = (bytes: number) => void;

interface Request {
  owner: string;
  bytes: number;
}

/** Lets work in while its bytes fit. The rest waits in order. What can never fit runs alone. */
export class ByteBudget {
  private held = 0;
  private readonly heldBy = new Map<string, number>();
  private readonly waiting = new Map<Request, () => void>();

  constructor(private readonly limits: BudgetLimits) {}

  async holding<T>(owner: string, bytes: number, work: () => Promise<T>): Promise<T> {
    const shrink = await this.take(owner, bytes);
    try {
      return await work();
    } finally {
      shrink(0);
    }
  }

  async take(owner: string, bytes: number): Promise<Shrink> {
    const request = { owner, bytes };
    if (this.waiting.size === 0 && this.fitsShare(request) && this.fits(request)) this.count(owner, bytes);
    else await this.turnOf(request);
    return (left) => {
      this.count(owner, left - request.bytes);
      request.bytes = left;
      this.admitWaiting();
    };
  }

  private turnOf(request: Request): Promise<void> {
    const { patience } = this.limits;
    if (patience && this.isCrowded(request)) throw patience.refusal();
    return new Promise((resolve, reject) => {
      const timer =
        patience &&
        setTimeout(() => {
          this.waiting.delete(request);
          reject(patience.refusal());
          this.admitWaiting();
        }, patience.waitMs);
      this.waiting.set(request, () => {
        clearTimeout(timer);
        resolve();
      });
      this.admitWaiting();
    });
  }

  private isCrowded(request: Request): boolean {
    const own = [...this.waiting.keys()].filter(({ owner }) => owner === request.owner);
    return this.waiting.size >= MOST_WAITING || own.length >= MOST_WAITING_PER_OWNER;
  }

  private admitWaiting(): void {
    for (const [request, admit] of this.waiting) {
      if (!this.fitsShare(request)) continue;
      if (!this.fits(request)) return;
      this.waiting.delete(request);
      this.count(request.owner, request.bytes);
      admit();
    }
  }

  private fits({ bytes }: Request): boolean {
    return this.held === 0 || this.held + bytes <= this.limits.bytes;
  }

  private fitsShare({ owner, bytes }: Request): boolean {
    const held = this.heldBy.get(owner);
    return !held || held + bytes <= this.limits.bytesPerOwner;
  }

  private count(owner: string, bytes: number): void {
    this.held += bytes;
    const held = (this.heldBy.get(owner) ?? 0) + bytes;
    if (held === 0) this.heldBy.delete(owner);
    else this.heldBy.set(owner, held);
  }
}
