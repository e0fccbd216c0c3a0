import { timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { BodyError } from '../bodies/body-error.js';
import { fileTooLong } from '../bodies/limits.js';
import { Clock, DAY, plus } from '../clock/clock.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { column, columnsOf } from '../database/row-shape.js';
import { ConfigError } from '../failure.js';
import type { Json } from '../json/json.js';
import { MemoryGovernor } from '../memory/memory-governor.js';
import { Reservation } from '../memory/reservation.js';
import { defineMessages } from '../messages/messages.js';
import { Cipher } from '../secrets/cipher.js';
import {
  FILE_ID_PREFIX,
  filesIn,
  isStoredFile,
  isSurelyFile,
  withContent,
  withReplaced,
  type FileFacts,
  type FileValue,
  type StoredFile,
} from './file-value.js';
import { FileRow } from './file.entity.js';
import { chunksOf, type HeldBytes } from './held-bytes.js';
import { sha256Of, StreamedBytes } from './streamed-bytes.js';

const messages = defineMessages('files', {
  notGiven: {
    en: "names a file that this execution was not given; a copy of a file's description is not the file",
    ru: 'указан файл, которого это выполнение не получало; копия описания файла — не сам файл',
  },
  gone: { en: 'names a file that is no longer stored', ru: 'указан файл, который больше не хранится' },
  notBase64: {
    en: 'gives a file whose content is not base64; make a file of a text with $file(text, name)',
    ru: 'содержимое файла — не base64; файл из текста создаётся через $file(text, name)',
  },
  tooLargeToRead: {
    en: 'reads {size} bytes of files, and the limit for that is {limit} (MAX_BODY_BYTES). Larger files can be uploaded and attached',
    ru: 'читает {size, plural, one {# байт} few {# байта} many {# байт} other {# байта}} из файлов при лимите {limit, number} (MAX_BODY_BYTES). Файлы крупнее можно загружать и прикладывать к письмам',
  },
});

/** Part of the stored format. It divides by 3, so that chunks can be put into base64 one by one. */
const CHUNK_BYTES = 384 * 1024;
const BASE64 = /^[\w+/\s-]*={0,2}\s*$/;

/** Where a file is used: the field to blame, and the workspace if the caller knows it. */
export interface FileUse {
  field: string;
  workspaceId?: string;
}

/** Whether a workspace may read a file that another one has stored. */
export type SharingRule = (file: FileRow, fileToken: string, workspaceId: string) => Promise<boolean>;

async function* inEvenChunks(bytes: HeldBytes): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunksOf(bytes)) {
    rest = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    for (; rest.length >= CHUNK_BYTES; rest = rest.subarray(CHUNK_BYTES)) yield rest.subarray(0, CHUNK_BYTES);
  }
  if (rest.length > 0) yield rest;
}

/** Keeps files' bytes in the database. Each chunk is a statement of its own, so no file holds a connection for long. */
@Injectable()
export class FileStore {
  private isShared: SharingRule = () => Promise.resolve(false);

  constructor(
    private readonly db: Database,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly memory: MemoryGovernor,
  ) {}

  /** Files are shared when a bundle moves, and the platform knows nothing of bundles. */
  shareBy(rule: SharingRule): void {
    this.isShared = rule;
  }

  /** Resolves once the file is committed. If nothing refers to it a day later, it is pruned. May throw a `BodyError`. */
  async put(workspaceId: string, bytes: HeldBytes, facts: Omit<FileFacts, 'size'>): Promise<StoredFile> {
    const { MAX_FILE_BYTES } = this.settings.env;
    if (bytes.length > MAX_FILE_BYTES) throw fileTooLong(MAX_FILE_BYTES);
    const store = (): Promise<string> => this.store(workspaceId, bytes);
    const isSmall = bytes.length <= CHUNK_BYTES;
    const fileId = await (isSmall ? store() : new Reservation(workspaceId).during(this.memory.fileWrites, 1, store));
    const { name, type } = facts;
    return { ...(name !== undefined && { name }), type, size: bytes.length, fileId, fileToken: this.tokenOf(fileId) };
  }

  /** Throws a `ConfigError` for a reference that is forged, or whose file is gone. */
  async open(file: FileValue, { field, workspaceId }: FileUse): Promise<StreamedBytes> {
    if (!isStoredFile(file)) {
      if (!BASE64.test(file.content)) throw new ConfigError(field, messages.notBase64());
      return StreamedBytes.of(Buffer.from(file.content, 'base64'));
    }
    if (!this.hasItsToken(file)) throw new ConfigError(field, messages.notGiven());
    const row = await this.rowOf(file.fileId);
    if (!row) throw new ConfigError(field, messages.gone());
    if (workspaceId && !(await this.isFor(workspaceId, row))) throw new ConfigError(field, messages.notGiven());
    return this.bytesOf(row);
  }

  /** For a member of the workspace, who needs no token. */
  async find(workspaceId: string, id: string): Promise<StreamedBytes | undefined> {
    const row = await this.rowOf(id);
    return row && (await this.isFor(workspaceId, row)) ? this.bytesOf(row) : undefined;
  }

  /** The whole file in memory, if it is no larger than a body may be. `readBefore` counts towards that limit. */
  async read(file: FileValue, use: FileUse, readBefore = 0): Promise<Buffer> {
    const bytes = await this.open(file, use);
    const size = readBefore + bytes.length;
    const limit = this.settings.env.MAX_BODY_BYTES;
    if (size > limit) throw new ConfigError(use.field, messages.tooLargeToRead({ size, limit }));
    return bytes.read();
  }

  /** The value with the base64 `content` of each stored file in it, for a reader outside Sheaf's expressions. */
  async inline(value: Json, use: FileUse): Promise<Json> {
    const inlined = new Map<unknown, Json>();
    let size = 0;
    for (const file of filesIn(value, isStoredFile)) {
      const bytes = await this.read(file, use, size);
      size += bytes.length;
      inlined.set(file, withContent(file, bytes.toString('base64')));
    }
    return inlined.size > 0 ? withReplaced(value, inlined) : value;
  }

  /** Undoes `inline`. */
  async putInlined(value: Json, use: Required<FileUse>): Promise<Json> {
    const stored = new Map<unknown, Json>();
    for (const file of filesIn(value, isSurelyFile)) {
      if (isStoredFile(file) || file.size === 0 || !BASE64.test(file.content)) continue;
      try {
        stored.set(file, await this.put(use.workspaceId, Buffer.from(file.content, 'base64'), file));
      } catch (error) {
        throw error instanceof BodyError ? new ConfigError(use.field, error.reason) : error;
      }
    }
    return stored.size > 0 ? withReplaced(value, stored) : value;
  }

  /** Gives the file's id. */
  private async store(workspaceId: string, bytes: HeldBytes): Promise<string> {
    const sha256 = await sha256Of(chunksOf(bytes));
    const fileId = FILE_ID_PREFIX + this.cipher.fingerprint(['file', workspaceId, sha256], 32);
    const [row] = await this.db.rows(
      { isComplete: column.boolean },
      `INSERT INTO files (id, workspace_id, size, sha256, is_complete, check_at, is_unused)
       VALUES ($1, $2, $3, $4, false, $5, false)
       ON CONFLICT (id) DO UPDATE SET check_at = excluded.check_at, is_unused = false RETURNING is_complete`,
      [fileId, workspaceId, bytes.length, sha256, plus(this.clock.now(), DAY)],
    );
    if (!row?.isComplete) await this.write(fileId, bytes);
    return fileId;
  }

  /** Two writers of one file write the same chunks, and a later one completes what an interrupted one began. */
  private async write(id: string, bytes: HeldBytes): Promise<void> {
    let number = 0;
    for await (const chunk of inEvenChunks(bytes)) {
      const sql = 'INSERT INTO file_chunks (file_id, number, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING';
      await this.db.query(sql, [id, number++, chunk]);
    }
    await this.db.query('UPDATE files SET is_complete = true WHERE id = $1', [id]);
  }

  private async isFor(workspaceId: string, row: FileRow): Promise<boolean> {
    return row.workspaceId === workspaceId || this.isShared(row, this.tokenOf(row.id), workspaceId);
  }

  private async rowOf(id: string): Promise<FileRow | undefined> {
    const [row] = await this.db.rows(columnsOf(FileRow), 'SELECT * FROM files WHERE id = $1 AND is_complete', [id]);
    return row;
  }

  private bytesOf({ id, size, sha256 }: FileRow): StreamedBytes {
    return new StreamedBytes(size, sha256, () => this.chunks(id, size), sha256);
  }

  private async *chunks(id: string, size: number): AsyncGenerator<Buffer> {
    for (let number = 0; number * CHUNK_BYTES < size; number++) {
      const sql = 'SELECT bytes FROM file_chunks WHERE file_id = $1 AND number = $2';
      const [chunk] = await this.db.rows({ bytes: column.bytes }, sql, [id, number]);
      if (!chunk) throw new Error(`The file ${id} lacks its chunk ${number}`);
      yield chunk.bytes;
    }
  }

  private tokenOf(fileId: string): string {
    return this.cipher.fingerprint(['file token', fileId], 32);
  }

  private hasItsToken({ fileId, fileToken }: StoredFile): boolean {
    const given = Buffer.from(typeof fileToken === 'string' ? fileToken : '');
    const expected = Buffer.from(this.tokenOf(fileId));
    return given.length === expected.length && timingSafeEqual(given, expected);
  }
}
