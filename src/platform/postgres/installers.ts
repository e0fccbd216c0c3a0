import { rm } from 'node:fs/promises';
import envPaths from 'env-paths';
import { isRoot, run } from './account.js';

export const OLDEST_MAJOR = 15;
const HOMEBREW_MAJOR = 17;

type Installer = { program: string; how: string; install(): Promise<void> };

/** Root's prefix is outside its home, so that PostgreSQL's user can run the programs. */
export function condaPrefix(): string {
  return isRoot() ? '/opt/sheaf-postgresql' : envPaths('sheaf-postgresql', { suffix: '' }).data;
}

/** The line that an operator runs to install PostgreSQL by hand. */
export function installCommand(major?: number): string {
  if (process.platform === 'darwin') return `brew install postgresql@${major ?? HOMEBREW_MAJOR}`;
  return `${isRoot() ? '' : 'sudo '}apt-get install postgresql${major ? `-${major}` : ''}`;
}

/** The same for pg_dump, pg_restore and psql, which need no server beside them. */
export function installClientCommand(major: number): string {
  return installCommand(major).replace('postgresql-', 'postgresql-client-');
}

/** The ways to install PostgreSQL that this machine offers this user, least intrusive first. */
export async function installers(): Promise<Installer[]> {
  const all = [condaForge('micromamba'), condaForge('conda'), isRoot() ? apt : homebrew];
  const present = await Promise.all(all.map(({ program }) => run(program, ['--version']).catch(() => null)));
  return all.filter((_, index) => present[index]);
}

function condaForge(program: string): Installer {
  const prefix = condaPrefix();
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  return {
    program,
    how: `from conda-forge with ${program}, into ${prefix}`,
    async install() {
      // What an interrupted installation left would make `create` refuse the folder.
      await rm(prefix, { recursive: true, force: true });
      await install(program, 'create', '--yes', '--prefix', prefix, ...channel, `postgresql>=${OLDEST_MAJOR}`);
    },
  };
}

const apt: Installer = {
  program: 'apt-get',
  how: 'with apt-get',
  async install() {
    await install('apt-get', 'update');
    await install('apt-get', 'install', '--yes', '--no-install-recommends', 'postgresql');
  },
};

const homebrew: Installer = {
  program: 'brew',
  how: 'with Homebrew',
  install: () => install('brew', 'install', `postgresql@${HOMEBREW_MAJOR}`),
};

/** The umask keeps the installed files readable by PostgreSQL's user, whatever Sheaf's own is. */
async function install(...command: string[]): Promise<void> {
  await run('/bin/sh', ['-c', 'umask 022 && exec "$@" </dev/null', 'sh', ...command], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    maxBuffer: Infinity,
  });
}
