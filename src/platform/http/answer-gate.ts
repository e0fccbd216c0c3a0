import { ByteBudget, SMALL_BYTES, type Shrink } from '../bodies/byte-budget.js';
import { unpack, unpackWithin } from '../bodies/unpack.js';
import { Spool } from './spool.js';

/** A caller's place among the large answers in memory. End it once the answer is stored, and before any long wait. */
export class AnswerTurn {
  shrink?: Shrink;

  constructor(readonly owner: string) {}

  end(): void {
    this.shrink?.(0);
    this.shrink = undefined;
  }
}

/** Lets large answers into memory a few at a time. Small ones never wait for them. */
export class AnswerGate {
  private readonly budget: ByteBudget;

  constructor(private readonly maxBytes: number) {
    // A packed answer counts as the limit until it is unpacked, so an owner needs more than that to have several.
    this.budget = new ByteBudget({ bytes: 2.5 * maxBytes, bytesPerOwner: 1.5 * maxBytes });
  }

  /** Gives the unpacked body. Throws a `BodyError`, or the error of a spool's disk. */
  async open(sent: Buffer | Spool, encoding: string | undefined, turn: AnswerTurn): Promise<Buffer> {
    const small =
      !(sent instanceof Spool) && (await unpackWithin(sent, encoding, Math.min(SMALL_BYTES, this.maxBytes)));
    if (small) return small;
    turn.shrink = await this.budget.take(turn.owner, encoding ? this.maxBytes : sent.length);
    const body = await unpack(sent instanceof Spool ? await sent.read() : sent, encoding, this.maxBytes);
    turn.shrink(body.length);
    return body;
  }
}
