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
  [
    'demo',
    {
      summary: 'Run a throwaway Sheaf with the examples and a local partner',
      options: { port: { value: 'number', summary: "The console's port (default: 3000, or a free one)" } },
      load: () => import('./demo/demo.js'),
    },
  ],
]);
