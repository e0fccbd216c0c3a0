import { Option, type Command } from 'commander';
import { SEEN_CHOICES } from '../catalog/trigger-context.js';
import { letYoungSpaceGrow } from '../platform/memory/heap.js';
import type { Options } from './command.js';
import type { CallOptions } from './remote/api-call.js';
import type { SyncOptions } from './remote/sync.js';

export const DEFAULT_COMMAND = 'serve';

const EMAIL = ['--email <ADDRESS>', "The user's e-mail address (required)"] as const;

const FOLDER = ['[folder]', "The folder of the bundles' files", '.'] as const;
const REMOTE = '\nSet SHEAF_URL and SHEAF_API_KEY in the environment, and SHEAF_WORKSPACE for a shared workspace.';

/** A command's code is loaded only when it runs, so that no command pays for another's imports. */
export function addCommands(program: Command): void {
  program
    .command('serve')
    .description('Run Sheaf, with its settings from the environment and .env')
    .option('--role <api|worker|all>', "This process's share of the work (default: ROLE, or all)")
    .action(async (options: Options) => {
      letYoungSpaceGrow(false);
      await (await import('./serve.js')).run(options);
    });
  program
    .command('demo')
    .description('Run a throwaway Sheaf with the examples and a local partner')
    .option('--port <number>', "The console's port (default: 3000, or a free one)")
    .action(async (options: Options) => (await import('./demo/demo.js')).run(options));
  program
    .command('create-user')
    .description('Create a user, and print their API key and a link that sets their password')
    .option(...EMAIL)
    .option('--admin', 'Make the user an admin')
    .option('--timezone <ZONE>', 'An IANA time zone, such as Europe/Berlin (default: UTC)')
    .action(async (options: Options) => (await import('./accounts.js')).createUser(options));
  program
    .command('reset-password')
    .description("End a user's password and sessions, and print a link that sets a new password")
    .option(...EMAIL)
    .action(async (options: Options) => (await import('./accounts.js')).resetPassword(options));
  program
    .command('reset-key')
    .description("Revoke a user's API keys, and print a new one")
    .option(...EMAIL)
    .action(async (options: Options) => (await import('./accounts.js')).resetKey(options));
  program
    .command('api')
    .description('Call the API of a running Sheaf, and print its JSON answer')
    .argument('<path>', 'Such as /bundles')
    .option('-d, --data <JSON|@FILE>', 'The body to send')
    .option('-X, --method <METHOD>', 'The method (default: GET, or POST with a body)')
    .option('--field <NAME>', 'Print only this field of the answer')
    .addHelpText('after', `${REMOTE}\nWithout them, it calls the Sheaf on this machine as its first admin.`)
    .action(async (path: string, options: CallOptions) => (await import('./remote/api-call.js')).run(path, options));
  program
    .command('pull')
    .description('Write the bundles of a running Sheaf into a folder')
    .argument(...FOLDER)
    .option('--force', 'Also replace files that were changed here')
    .addHelpText('after', REMOTE)
    .action(async (folder: string, options: SyncOptions) => (await import('./remote/sync.js')).pull(folder, options));
  program
    .command('push')
    .description("Save a folder's changed bundles in a running Sheaf")
    .argument(...FOLDER)
    .option('--force', 'Also replace bundles that were changed in Sheaf')
    .addOption(
      new Option('--seen <choice>', "What a polled trigger's edit does with older items").choices(SEEN_CHOICES),
    )
    .addHelpText('after', REMOTE)
    .action(async (folder: string, options: SyncOptions) => (await import('./remote/sync.js')).push(folder, options));
  program
    .command('backup')
    .description('Write the database to a file, also while Sheaf runs')
    .option('--file <FILE>', 'The backup to write; it must not exist yet')
    .action(async (options: Options) => (await import('./backup.js')).run(options));
  program
    .command('restore')
    .description('Load a backup into a new DATA_DIR, or the empty database at DATABASE_URL')
    .option('--file <FILE>', 'The backup to read')
    .action(async (options: Options) => (await import('./restore.js')).run(options));
}
