import { join } from 'node:path';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Settings } from '../config/settings.js';
import { StartupError } from '../config/startup-error.js';
import type { Database } from '../database/database.js';
import { Cipher, randomToken } from './cipher.js';
import { keyFromFile } from './key-file.js';

/** One row, sealed with the database's key, by which a process tells whether it has the same key. */
@Entity('key_check')
export class KeyCheck {
  @PrimaryColumn('boolean')
  isOnly: boolean;

  @Column('bytea')
  sealed: Buffer;
}

export const keyFileOf = (settings: Settings): string => join(settings.dataDir, 'encryption-key');

/** With another key a process could read no secret, and would store new ones that no other process can read. */
export async function openCipher(db: Database, settings: Settings): Promise<Cipher> {
  const generate = (): string => randomToken() + randomToken();
  const cipher = new Cipher(settings.env.ENCRYPTION_KEY ?? (await keyFromFile(keyFileOf(settings), generate)));
  await db.query('INSERT INTO key_check (is_only, sealed) VALUES (true, $1) ON CONFLICT DO NOTHING', [
    cipher.seal('sheaf'),
  ]);
  const { sealed } = await db.orm.findOneByOrFail(KeyCheck, { isOnly: true });
  try {
    cipher.open(sealed);
    return cipher;
  } catch {
    throw new StartupError(
      "ENCRYPTION_KEY: does not match the key that this database's secrets are encrypted with. " +
        'Set it to that key; a generated one is in the file encryption-key, in the DATA_DIR of the first start.',
    );
  }
}
