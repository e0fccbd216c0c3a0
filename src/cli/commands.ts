import type { Command } from './command.js';

export const DEFAULT_COMMAND = 'serve';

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
]);
