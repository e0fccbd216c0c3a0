import type { Command } from './command.js';
import { COMMANDS, DEFAULT_COMMAND } from './commands.js';

type Row = [term: string, summary: string];

const COMMON_OPTIONS: Row[] = [
  ['-h, --help', 'Show this help'],
  ['-v, --version', 'Show the version'],
];

function section(title: string, rows: Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return [`${title}:`, ...rows.map(([term, summary]) => `  ${term.padEnd(width)}  ${summary}`)].join('\n');
}

export function overview(): string {
  const commands = [...COMMANDS].map(([name, { summary }]): Row => [name, summary]);
  return [
    'Usage: sheaf [command] [options]',
    section('Commands', commands),
    section('Options', COMMON_OPTIONS),
    `The default command is ${DEFAULT_COMMAND}. "sheaf <command> --help" lists a command's options.`,
  ].join('\n\n');
}

export function helpFor(name: string, command: Command): string {
  const options = Object.entries(command.options).map(([option, { value, summary }]): Row => [
    value ? `--${option} ${value}` : `--${option}`,
    summary,
  ]);
  return [`Usage: sheaf ${name} [options]`, command.summary, section('Options', [...options, ...COMMON_OPTIONS])].join(
    '\n\n',
  );
}
