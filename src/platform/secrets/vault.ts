import { Injectable } from '@nestjs/common';
import { parseJson, stringifyJson, type Json } from '../json/json.js';
import { Cipher } from './cipher.js';
import { unredact, type Redacted, type Redactor } from './redactor.js';

/** `data` is masked JSON, which can be shown and searched. `sealed` holds what was masked, encrypted. */
export interface Stored {
  data: string;
  sealed: Buffer | null;
}

interface Hidden {
  patches: Redacted['patches'];
  secrets: string[];
}

/** Stores users' data so that steps can read all of it while the database holds no secret in the clear. */
@Injectable()
export class Vault {
  constructor(private readonly cipher: Cipher) {}

  store(value: unknown, redactor: Redactor): Stored {
    const { shown, patches } = redactor.redact(value as Json);
    const hidden: Hidden = { patches, secrets: redactor.known };
    return { data: stringifyJson(shown), sealed: patches.length > 0 ? this.cipher.seal(hidden) : null };
  }

  /** The redactor learns the value's secrets, so that it masks them wherever they are passed on. */
  load<T>({ data, sealed }: Stored, redactor: Redactor): T {
    const shown = parseJson(data);
    if (!sealed) return shown as T;
    const { patches, secrets } = this.cipher.open<Hidden>(sealed);
    for (const secret of secrets) redactor.learn(secret);
    return unredact({ shown, patches }) as T;
  }
}
