import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, rename, rm, writeFile } from 'node:fs/promises';
import { StartupError } from '../config/startup-error.js';
import { clientPrograms, outputOf, startClient } from './client-programs.js';

export function refuseExisting(file: string): void {
  if (existsSync(file)) throw new StartupError(`${file} exists already, and was left as it is. Choose another name.`);
}

/** Dumps one snapshot of the database under another name, so that `file` exists whole or not at all. */
export async function dump(url: string, serverMajor: number, file: string): Promise<void> {
  const programs = await clientPrograms(serverMajor);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  await writeFile(draft, '', { mode: 0o600, flag: 'wx' }).catch((error: Error) => {
    throw new StartupError(`Cannot write ${file} (${error.message}).`);
  });
  try {
    await outputOf(startClient(programs, 'pg_dump', ['--format=custom', '--no-password', `--file=${draft}`], url));
    // A link never replaces a file, but some network and removable drives have no links.
    await link(draft, file).catch(() => {
      refuseExisting(file);
      return rename(draft, file);
    });
  } finally {
    await rm(draft, { force: true });
  }
}
