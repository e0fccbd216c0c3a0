import { createCipheriv, createDecipheriv, createHmac, hash, hkdfSync, randomBytes } from 'node:crypto';
import { parseJson, stringifyJson } from '../json/json.js';

const ALGORITHM = 'aes-256-gcm';
const FORMAT = Buffer.from([1]);
const NONCE_END = 13;
const TAG_END = 29;
export const SIGNATURE_BYTES = 18;

/** Encrypts values for storage. A sealed value is a format byte, the nonce, the tag and the ciphertext. */
export class Cipher {
  private readonly key: Buffer;
  private readonly fingerprintKey: Buffer;
  private readonly signingKey: Buffer;

  constructor(encryptionKey: string) {
    this.key = Buffer.from(hkdfSync('sha256', encryptionKey, '', 'sheaf stored secrets', 32));
    this.fingerprintKey = Buffer.from(hkdfSync('sha256', encryptionKey, '', 'sheaf fingerprints', 32));
    this.signingKey = Buffer.from(hkdfSync('sha256', encryptionKey, '', 'sheaf signed links', 32));
  }

  seal(value: unknown): Buffer {
    const nonce = randomBytes(NONCE_END - FORMAT.length);
    const cipher = createCipheriv(ALGORITHM, this.key, nonce);
    const encrypted = Buffer.concat([cipher.update(stringifyJson(value), 'utf8'), cipher.final()]);
    return Buffer.concat([FORMAT, nonce, cipher.getAuthTag(), encrypted]);
  }

  open<T>(sealed: Buffer): T {
    const nonce = sealed.subarray(FORMAT.length, NONCE_END);
    const decipher = createDecipheriv(ALGORITHM, this.key, nonce, { authTagLength: TAG_END - NONCE_END });
    decipher.setAuthTag(sealed.subarray(NONCE_END, TAG_END));
    return parseJson(Buffer.concat([decipher.update(sealed.subarray(TAG_END)), decipher.final()]).toString()) as T;
  }

  /** Proves that the text comes from this Sheaf. */
  sign(text: string): Buffer {
    return createHmac('sha256', this.signingKey).update(text).digest().subarray(0, SIGNATURE_BYTES);
  }

  /** A short name for a value, from which the value cannot be guessed without the key. */
  fingerprint(value: unknown, digits = 16): string {
    return createHmac('sha256', this.fingerprintKey).update(stringifyJson(value)).digest('hex').slice(0, digits);
  }
}

export function randomToken(): string {
  return randomBytes(24).toString('base64url');
}

export function sha256(text: string): Buffer {
  return hash('sha256', text, 'buffer');
}
