import { Injectable } from '@nestjs/common';
import { parseJson, stringifyJson, type Json } from '../json/json.js';
import { heapBytesOf } from '../memory/estimate.js';
import { Cipher } from './cipher.js';
import { redactInThread } from './redact-large.js';
import { unredact, type Patch, type Redactor } from './redactor.js';

/** `data` is masked JSON, which can be shown and searched. `sealed` holds what was masked, encrypted. */
export interface Stored {
  data: string;
  sealed: Buffer | null;
}

/** What is sealed is nearly always text, which is held once in its place and once by the redactor. */
const HEAP_BYTES_PER_SEALED_BYTE = 2;

/** What the value takes once it is loaded. */
export const heapBytesOfStored = ({ data, sealed }: Stored): number =>
  heapBytesOf(data) + HEAP_BYTES_PER_SEALED_BYTE * (sealed?.length ?? 0);

interface Hidden {
  patches: Patch[];
  secrets: string[];
}

/** Stores users' data so that steps can read all of it while the database holds no secret in the clear. */
@Injectable()
export class Vault {
  constructor(private readonly cipher: Cipher) {}

  /**
   * Seals the secrets that the value holds, and not all that are known: a loop may learn one for each item.
   * Those that the redactor was told, such as a connection's, go with the next value that is sealed, once.
   */
  store(value: unknown, redactor: Redactor): Stored {
    const { shown, patches, secrets } = redactor.redact(value as Json);
    return { data: stringifyJson(shown), sealed: this.seal({ patches, secrets }, redactor) };
  }

  /** `store` for a value that `isLarge`: masking it would hold everything else up, so a thread does that. */
  async storeLarge(value: unknown, redactor: Redactor): Promise<Stored> {
    const { shownJson, patchesJson, secrets } = await redactInThread(value, redactor);
    const patches = parseJson(patchesJson) as unknown as Patch[];
    return { data: shownJson, sealed: this.seal({ patches, secrets }, redactor) };
  }

  /** The redactor learns the value's secrets, so that it masks them wherever they are passed on. */
  load<T>({ data, sealed }: Stored, redactor: Redactor): T {
    const shown = parseJson(data);
    if (!sealed) return shown as T;
    const { patches, secrets } = this.cipher.open<Hidden>(sealed);
    for (const secret of secrets) redactor.recall(secret);
    return unredact({ shown, patches }) as T;
  }

  /** Whether a stored value had this secret in it. */
  holds(sealed: Buffer, secret: string): boolean {
    return stringifyJson(this.cipher.open<Hidden>(sealed).patches).includes(secret);
  }

  private seal({ patches, secrets }: Hidden, redactor: Redactor): Buffer | null {
    if (patches.length === 0) return null;
    const hidden: Hidden = { patches, secrets: [...new Set([...secrets, ...redactor.takeUnstored()])] };
    return this.cipher.seal(hidden);
  }
}
