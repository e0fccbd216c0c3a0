import { parseArgs, type ParseArgsConfig } from 'node:util';
import { StartupError } from '../platform/config/startup-error.js';
import { VERSION } from '../platform/version.js';
import { say, UsageError, type Command, type Options } from './command.js';
import { COMMANDS, DEFAULT_COMMAND } from './commands.js';
import { helpFor, overview } from './help.js';

function parseOptions(command: Command, args: string[]): Options {
  const options: ParseArgsConfig['options'] = {
    help: { type: 'boolean', short: 'h' },
    version: { type: 'boolean', short: 'v' },
  };
  for (const [name, { value }] of Object.entries(command.options))
    options[name] = { type: value ? 'string' : 'boolean' };
  try {
    return parseArgs({ args, options }).values as Options;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

async function dispatch(args: string[]): Promise<void> {
  const name = args[0]?.startsWith('-') ? undefined : args[0];
  const command = COMMANDS.get(name ?? DEFAULT_COMMAND);
  if (!command) throw new UsageError(`Unknown command '${name}'`);
  const options = parseOptions(command, name ? args.slice(1) : args);
  if (options.help) console.log(name ? helpFor(name, command) : overview());
  else if (options.version) console.log(VERSION);
  else await (await command.load()).run(options);
}

/** Gives the exit code: 1 if the command could not start, 2 if the command line is wrong. */
export async function runCli(args: string[]): Promise<number> {
  try {
    await dispatch(args);
    return 0;
  } catch (error) {
    if (error instanceof UsageError) {
      say(`${error.message}\nSee "sheaf --help".`);
      return 2;
    }
    if (!(error instanceof StartupError)) throw error;
    say(`Sheaf cannot start.\n${error.message}`);
    return 1;
  }
}
