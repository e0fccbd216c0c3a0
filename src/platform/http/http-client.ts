import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Axios, type AxiosAdapter } from 'axios';
import { BodyError } from '../bodies/body-error.js';
import { unpack } from '../bodies/unpack.js';
import { Settings } from '../config/settings.js';
import { Interrupted } from '../queue/tenure.js';
import { AddressGuard } from './address-guard.js';
import { connectionCause } from './connection-cause.js';
import { ConnectionPool } from './connection-pool.js';
import { Deadline } from './deadline.js';
import type { HttpAnswer, HttpOutcome, HttpRequest } from './exchange.js';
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
  private readonly maxBytes: number;

  constructor(settings: Settings, guard: AddressGuard) {
    this.pool = new ConnectionPool(guard);
    this.maxBytes = settings.env.MAX_BODY_BYTES;
  }

  /** Rejects only with `Interrupted`, when `mayWrite` says no. */
  async send(request: HttpRequest): Promise<HttpOutcome> {
    const deadline = new Deadline(request.timeoutMs);
    try {
      return await this.follow(request, deadline);
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      return { kind: 'connection', cause: connectionCause(error as Error) };
    } finally {
      deadline.cancel();
    }
  }

  onApplicationShutdown(): void {
    this.pool.close();
  }

  private async follow(request: HttpRequest, deadline: Deadline): Promise<HttpOutcome> {
    let hop = firstHop(request);
    for (let followed = 0; ; followed++) {
      const transfer = new Transfer(
        this.pool,
        onTheWire(hop, request.credentials),
        deadline,
        this.maxBytes,
        request.mayWrite,
      );
      const { data: result } = await this.axios.request<TransferResult>({ url: hop.url.origin, data: transfer });
      // The socket may be serving another request by the time the deadline passes.
      deadline.onExpiry = undefined;
      if (result.kind === 'withheld') throw new Interrupted();
      if (result.kind !== 'packed') return result;

      const turn = redirect(request, hop, result, followed);
      if (turn && 'next' in turn) {
        hop = turn.next;
        continue;
      }
      const outcome = await this.unpacked(result, hop.url);
      return turn ? { kind: 'refused_redirect', message: turn.refusal, answer: outcome.answer } : outcome;
    }
  }

  private async unpacked({ status, headers, bytes }: PackedAnswer, url: URL): Promise<Answered> {
    const answer = { status, headers, url, body: NO_BODY };
    if (!bytes) return this.tooLarge(answer);
    try {
      answer.body = await unpack(bytes, headers['content-encoding'], this.maxBytes);
      return { kind: 'answer', answer };
    } catch (error) {
      if (!(error instanceof BodyError)) throw error;
      if (error.kind === 'too_large') return this.tooLarge(answer);
      return {
        kind: 'unusable_answer',
        message: `The answer cannot be read. ${error.message}`,
        tooLarge: false,
        answer,
      };
    }
  }

  private tooLarge(answer: HttpAnswer): Answered {
    const message = `The answer is larger than the limit of ${this.maxBytes} bytes (MAX_BODY_BYTES)`;
    return { kind: 'unusable_answer', message, tooLarge: true, answer };
  }
}
