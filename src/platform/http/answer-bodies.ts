import { unpack, unpackWithin } from '../bodies/unpack.js';
import { SMALL_BYTES } from '../memory/estimate.js';
import type { MemoryGovernor } from '../memory/memory-governor.js';
import type { Reservation } from '../memory/reservation.js';
import { Spool } from '../memory/spool.js';

/** Lets large answers into memory as the governor allows. Small ones never wait for them. */
export class AnswerBodies {
  constructor(
    private readonly memory: MemoryGovernor,
    private readonly maxBytes: number,
  ) {}

  /** Gives the unpacked body. Throws a `BodyError`, or the error of a spool's disk. */
  async open(sent: Buffer | Spool, encoding: string | undefined, reservation: Reservation): Promise<Buffer> {
    const { memory, maxBytes } = this;
    const small = !(sent instanceof Spool) && (await unpackWithin(sent, encoding, Math.min(SMALL_BYTES, maxBytes)));
    if (small) return small;
    await reservation.take(memory.parsing, memory.toParse(encoding ? maxBytes : sent.length));
    const body = await unpack(sent instanceof Spool ? await sent.read() : sent, encoding, maxBytes);
    reservation.tryResize(memory.parsing, memory.toParse(body.length));
    return body;
  }
}
