import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Axios, type AxiosAdapter } from 'axios';
import { BodyError } from '../bodies/body-error.js';
import { Settings } from '../config/settings.js';
import { Interrupted } from '../queue/tenure.js';
import { AddressGuard } from './address-guard.js';
import { AnswerGate, AnswerTurn } from './answer-gate.js';
import { connectionCause } from './connection-cause.js';
import { ConnectionPool } from './connection-pool.js';
import { Deadline } from './deadline.js';
import type { HttpOutcome, HttpRequest } from './exchange.js';
import { firstHop, onTheWire } from './hop.js';
import { redirect } from './redirect.js';
import { Transfer, type PackedAnswer, type TransferResult } from './transfer.js';

type Answered = Extract<HttpOutcome, { kind: 'answer' | 'unusable_answer' }>;

const NO_BODY: Buffer = Buffer.alloc(0);

/**
 * axios's own adapter doubles the CPU that a call costs. The hop travels whole as `data`, because axios would
 * copy its headers several times, invent a content type and take some header names for its own settings.
 */
const leanAdapter: AxiosAdapter = async (config) => {
  const data = await (config.data as Transfer).run();
  return { data, status: data.kind === 'packed' ? data.status : 0, statusText: '', headers: {}, config };
};

/** Every HTTP request that Sheaf sends. It reports what happened and leaves statuses to the caller. */
@Injectable()
export class HttpClient implements OnApplicationShutdown {
  private readonly axios = new Axios({ adapter: leanAdapter });
  private readonly pool: ConnectionPool;
  private readonly gate: AnswerGate;
  private readonly maxBytes: number;

  constructor(settings: Settings, guard: AddressGuard) {
    this.pool = new ConnectionPool(guard);
    this.maxBytes = settings.env.MAX_BODY_BYTES;
    this.gate = new AnswerGate(this.maxBytes);
  }

  /** Rejects only with `Interrupted`, when `mayWrite` says no. */
  async send(request: HttpRequest): Promise<HttpOutcome> {
    const deadline = new Deadline(request.timeoutMs);
    const turn = request.turn ?? new AnswerTurn(request.url.origin);
    try {
      return await this.follow(request, deadline, turn);
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      return { kind: 'connection', cause: connectionCause(error as Error) };
    } finally {
      deadline.cancel();
      if (!request.turn) turn.end();
    }
  }

  onApplicationShutdown(): void {
    this.pool.close();
  }

  private async follow(request: HttpRequest, deadline: Deadline, turn: AnswerTurn): Promise<HttpOutcome> {
    let hop = firstHop(request);
    for (let followed = 0; ; followed++) {
      const wired = onTheWire(hop, request.credentials);
      const transfer = new Transfer(this.pool, wired, deadline, this.maxBytes, request.mayWrite);
      try {
        const { data: result } = await this.axios.request<TransferResult>({ url: hop.url.origin, data: transfer });
        // The socket may be serving another request by the time the deadline passes.
        deadline.onExpiry = undefined;
        if (result.kind === 'withheld') throw new Interrupted();
        if (result.kind !== 'packed') return result;

        const way = redirect(request, hop, result, followed);
        if (way && 'next' in way) {
          hop = way.next;
          continue;
        }
        const outcome = await this.unpacked(result, hop.url, turn);
        return way ? { kind: 'refused_redirect', message: way.refusal, answer: outcome.answer } : outcome;
      } finally {
        void transfer.spool?.close();
      }
    }
  }

  private async unpacked({ status, headers, bytes }: PackedAnswer, url: URL, turn: AnswerTurn): Promise<Answered> {
    const answer = { status, headers, url, body: NO_BODY };
    const unusable = (message: string, isOurs = true): Answered => ({
      kind: 'unusable_answer',
      message,
      isOurs,
      answer,
    });
    if (!bytes) return unusable(this.tooLarge);
    try {
      answer.body = await this.gate.open(bytes, headers['content-encoding'], turn);
      return { kind: 'answer', answer };
    } catch (error) {
      if (!(error instanceof BodyError)) {
        const { code } = error as NodeJS.ErrnoException;
        return unusable(`Sheaf could not keep the answer in its temporary folder (TMPDIR): ${code}`);
      }
      if (error.kind === 'too_large') return unusable(this.tooLarge);
      return unusable(`The answer cannot be read. ${error.message}`, false);
    }
  }

  private get tooLarge(): string {
    return `The answer is larger than the limit of ${this.maxBytes} bytes (MAX_BODY_BYTES)`;
  }
}
