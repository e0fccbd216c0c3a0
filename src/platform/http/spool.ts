import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CIPHER = 'aes-256-ctr';

/**
 * Keeps a large answer on disk until there is memory for it, so that the service never waits for us. The file has no
 * name, and its key is only in memory.
 */
export class Spool {
  length = 0;
  private readonly secret = [randomBytes(32), randomBytes(16)] as const;
  private readonly cipher = createCipheriv(CIPHER, ...this.secret);
  private file?: FileHandle;
  private writes = this.create();

  /** Resolves once the bytes are written. A fault of the disk is kept for `read`. */
  append(bytes: Buffer): Promise<void> {
    this.length += bytes.length;
    this.writes = this.writes.then(() => this.file?.appendFile(this.cipher.update(bytes)));
    return this.writes.catch(() => {});
  }

  async read(): Promise<Buffer> {
    await this.writes;
    const { buffer } = await (this.file as FileHandle).read(Buffer.allocUnsafe(this.length), { position: 0 });
    return createDecipheriv(CIPHER, ...this.secret).update(buffer);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.writes]);
    await Promise.allSettled([this.file?.close()]);
  }

  private async create(): Promise<void> {
    const path = join(tmpdir(), `sheaf-answer-${randomUUID()}`);
    this.file = await open(path, 'wx+', 0o600);
    await unlink(path);
  }
}
