import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Problem } from '../../platform/api/problem.js';
import { ByteBudget, SMALL_BYTES } from '../../platform/bodies/byte-budget.js';
import { tooLong } from '../../platform/bodies/limits.js';
import { unpack, unpackWithin } from '../../platform/bodies/unpack.js';
import { Settings } from '../../platform/config/settings.js';
import { Upload } from './upload.js';

function busy(): Problem {
  const detail = 'Sheaf holds as many webhook bodies as it may (MAX_WEBHOOK_BYTES_HELD, MAX_WEBHOOK_WAIT_MS).';
  return new Problem(503, 'busy', detail, { retryAfterSeconds: 10 });
}

type Use<T> = (sent: Buffer, unpacked: Buffer) => Promise<T>;

/** Bounds the memory that webhook bodies take. Small ones have their own budget, and never wait for large ones. */
@Injectable()
export class BodyGate {
  private readonly maxBytes: number;
  private readonly smallBytes: number;
  private readonly small: ByteBudget;
  private readonly uploads: ByteBudget;
  /** Parsed data takes many times its bytes. This budget is apart from uploads, so no slow sender can hold it. */
  private readonly parsing: ByteBudget;

  constructor({ env }: Settings) {
    const { MAX_BODY_BYTES, MAX_WEBHOOK_BYTES_HELD: held, MAX_WEBHOOK_WAIT_MS: waitMs } = env;
    const patience = { waitMs, refusal: busy };
    this.maxBytes = MAX_BODY_BYTES;
    this.smallBytes = Math.min(SMALL_BYTES, MAX_BODY_BYTES);
    this.small = new ByteBudget({ bytes: held / 8, bytesPerOwner: Infinity, patience });
    this.parsing = new ByteBudget({ bytes: held / 8, bytesPerOwner: Infinity, patience });
    this.uploads = new ByteBudget({ bytes: (held * 3) / 4, bytesPerOwner: (held * 3) / 8, patience });
  }

  /** The body counts as held until `use` has ended. */
  async withBody<T>(request: IncomingMessage, owner: string, use: Use<T>): Promise<T> {
    const { 'content-encoding': encoding, 'content-length': declared } = request.headers;
    const upload = new Upload(request);
    const sent = await upload.within(this.smallBytes);
    if (sent) return this.useSmall(sent, encoding, owner, use);

    const expected = Number(declared ?? this.maxBytes);
    if (expected > this.maxBytes) throw tooLong(this.maxBytes);
    return this.uploads.holding(owner, expected, async () => {
      const large = await upload.within(this.maxBytes);
      if (!large) throw tooLong(this.maxBytes);
      return this.useLarge(large, encoding, owner, use);
    });
  }

  private async useSmall<T>(sent: Buffer, encoding: string | undefined, owner: string, use: Use<T>): Promise<T> {
    if (!encoding) return this.small.holding(owner, sent.length, () => use(sent, sent));
    const done = await this.small.holding(owner, this.smallBytes, async () => {
      const unpacked = await unpackWithin(sent, encoding, this.smallBytes);
      return unpacked && { result: await use(sent, unpacked) };
    });
    return done ? done.result : this.useLarge(sent, encoding, owner, use);
  }

  private useLarge<T>(sent: Buffer, encoding: string | undefined, owner: string, use: Use<T>): Promise<T> {
    const atMost = encoding ? this.maxBytes : sent.length;
    return this.parsing.holding(owner, atMost, async () => use(sent, await unpack(sent, encoding, this.maxBytes)));
  }
}
