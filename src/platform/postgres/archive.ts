import { createReadStream } from 'node:fs';
import { devNull } from 'node:os';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { StartupError } from '../config/startup-error.js';
import { clientPrograms, listClientPrograms, outputOf, startClient } from './client-programs.js';
import { OLDEST_MAJOR } from './installers.js';
import type { PostgresPrograms } from './programs.js';

/** A whole backup of Sheaf, with the programs that can read it. */
export type Archive = { file: string; programs: PostgresPrograms; migrations: string[]; keyCheck: Buffer };

const MAGIC = 'PGDMP';
/** What belongs to the old server, or takes more rights than a database's owner has. */
const LEFT_OUT = ['owner', 'privileges', 'comments', 'tablespaces', 'publications', 'subscriptions', 'security-labels'];

/** Reads the file to its end, without any database. */
export async function openArchive(file: string): Promise<Archive> {
  const start = await text(createReadStream(file, { end: MAGIC.length - 1 })).catch((error: Error) => {
    throw new StartupError(`Cannot read ${file} (${error.message}).`);
  });
  const foreign = new StartupError(`${file} is not a backup made by "sheaf backup".`);
  if (start !== MAGIC) throw foreign;

  const programs = (await listClientPrograms()).at(-1) ?? (await clientPrograms(OLDEST_MAJOR));
  const read = (...args: string[]): Promise<string> => outputOf(startClient(programs, 'pg_restore', [...args, file]));
  await read(`--file=${devNull}`).catch(({ message }: Error) => {
    throw new StartupError(
      message.includes('unsupported version')
        ? `${file} was made by a PostgreSQL newer than ${programs.major}. Install that version, or put it on PATH.`
        : `${file} could not be read to its end: it is cut short or damaged.\n${message}`,
    );
  });
  const script = await read('--file=-', '--data-only', '--table=migrations', '--table=key_check');
  const migrations = columnOf(script, 'migrations', 'name');
  const [sealed] = columnOf(script, 'key_check', 'sealed');
  if (!sealed || migrations.length === 0) throw foreign;
  return { file, programs, migrations, keyCheck: Buffer.from(sealed.replace('\\\\x', ''), 'hex') };
}

/** The script has its own BEGIN and COMMIT, so a failure of either program changes nothing. */
export async function loadArchive({ file, programs }: Archive, url: string): Promise<void> {
  const options = ['--file=-', '--single-transaction', ...LEFT_OUT.map((part) => `--no-${part}`)];
  // A terse error does not quote the row that failed.
  const strictly = ['--no-psqlrc', '--no-password', '--set=ON_ERROR_STOP=1', '--set=VERBOSITY=terse'];
  const reader = startClient(programs, 'pg_restore', [...options, file]);
  const writer = startClient(programs, 'psql', strictly, url);
  // When one program fails the pipe breaks, and that program says why.
  const piped = pipeline(reader.stdout, forAnyServer, writer.stdin).catch(() => void reader.stdout.destroy());
  for (const result of await Promise.allSettled([outputOf(writer), reader.done, piped]))
    if (result.status === 'rejected') throw result.reason;
}

/** From version 17 on, the script's head has a setting that older servers refuse. */
async function* forAnyServer(script: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let isHead = true;
  for await (const chunk of script) {
    yield isHead
      ? Buffer.from(chunk.toString('latin1').replace('\nSET transaction_timeout = 0;', ''), 'latin1')
      : chunk;
    isHead = false;
  }
}

/** One column's values in a script's COPY blocks, from the tables of this name that have the column. */
function columnOf(script: string, table: string, column: string): string[] {
  const blocks = script.matchAll(new RegExp(`^COPY .+\\.${table} \\((.*)\\) FROM stdin;\\n([^]*?)^\\\\\\.$`, 'gm'));
  return [...blocks].flatMap(([, names = '', rows = '']) => {
    const at = names.split(', ').indexOf(column);
    return rows.split('\n').flatMap((row) => row.split('\t')[at] || []);
  });
}
