import { Problem } from '../../platform/api/problem.js';

const MOST_WAITING = 1024;
const MOST_WAITING_PER_OWNER = MOST_WAITING / 2;

export interface BudgetLimits {
  bytes: number;
  /** The most that one owner holds, so that its slow senders leave room for other owners'. */
  bytesPerOwner: number;
  waitMs: number;
}

interface Request {
  owner: string;
  bytes: number;
}

function busy(): Problem {
  const detail = 'Sheaf holds as many webhook bodies as it may (MAX_WEBHOOK_BYTES_HELD, MAX_WEBHOOK_WAIT_MS).';
  return new Problem(503, 'busy', detail, { retryAfterSeconds: 10 });
}

/** Lets work in while its bytes fit. The rest waits in order, or gets a 503. What can never fit runs alone. */
export class ByteBudget {
  private held = 0;
  private readonly heldBy = new Map<string, number>();
  private readonly waiting = new Map<Request, () => void>();

  constructor(private readonly limits: BudgetLimits) {}

  async holding<T>(owner: string, bytes: number, work: () => Promise<T>): Promise<T> {
    const request = { owner, bytes };
    if (this.waiting.size === 0 && this.fitsShare(request) && this.fits(request)) this.count(owner, bytes);
    else await this.turnOf(request);
    try {
      return await work();
    } finally {
      this.count(owner, -bytes);
      this.admitWaiting();
    }
  }

  private turnOf(request: Request): Promise<void> {
    const own = [...this.waiting.keys()].filter(({ owner }) => owner === request.owner);
    if (this.waiting.size >= MOST_WAITING || own.length >= MOST_WAITING_PER_OWNER) throw busy();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.delete(request);
        reject(busy());
        this.admitWaiting();
      }, this.limits.waitMs);
      this.waiting.set(request, () => {
        clearTimeout(timer);
        resolve();
      });
      this.admitWaiting();
    });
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
