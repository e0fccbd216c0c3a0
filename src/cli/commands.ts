import type { Command } from './command.js';

export const DEFAULT_COMMAND = 'serve';

const email = { value: 'ADDRESS', summary: "The user's e-mail address (required)" };

export const COMMANDS = new Map<string, Command>([
  [
    'serve',
    {
      summary: 'Run Sheaf, with its settings from the environment and .env',
      options: {
        role: { value: 'api|worker|all', summary: "This process's share of the work (default: ROLE, or all)" },
      },
      load: () => import('./serve.js'),
    },
  ],
  [
    'demo',
    {
      summary: 'Run a throwaway Sheaf with the examples and a local partner',
      options: { port: { value: 'number', summary: "The console's port (default: 3000, or a free one)" } },
      load: () => import('./demo/demo.js'),
    },
  ],
  [
    'create-user',
    {
      summary: 'Create a user, and print their API key and a link that sets their password',
      options: {
        email,
        admin: { summary: 'Make the user an admin' },
        timezone: { value: 'ZONE', summary: 'An IANA time zone, such as Europe/Berlin (default: UTC)' },
      },
      load: async () => ({ run: (await import('./accounts.js')).createUser }),
    },
  ],
  [
    'reset-password',
    {
      summary: "End a user's password and sessions, and print a link that sets a new password",
      options: { email },
      load: async () => ({ run: (await import('./accounts.js')).resetPassword }),
    },
  ],
  [
    'reset-key',
    {
      summary: "Revoke a user's API keys, and print a new one",
      options: { email },
      load: async () => ({ run: (await import('./accounts.js')).resetKey }),
    },
  ],
  [
    'backup',
    {
      summary: 'Write the database to a file, also while Sheaf runs',
      options: { file: { value: 'FILE', summary: 'The backup to write; it must not exist yet' } },
      load: () => import('./backup.js'),
    },
  ],
  [
    'restore',
    {
      summary: 'Load a backup into a new DATA_DIR, or the empty database at DATABASE_URL',
      options: { file: { value: 'FILE', summary: 'The backup to read' } },
      load: () => import('./restore.js'),
    },
  ],
]);
