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

async function dispatch(name: string | undefined, args: string[]): Promise<void> {
  const command = COMMANDS.get(name ?? DEFAULT_COMMAND);
  if (!command) throw new UsageError(`Unknown command '${name}'`);
  const options = parseOptions(command, name ? args.slice(1) : args);
  if (options.help) console.log(name ? helpFor(name, command) : overview());
  else if (options.version) console.log(VERSION);
  else await (await command.load()).run(options);
}

/** Gives the exit code: 1 if the command failed, 2 if the command line is wrong. */
export async function runCli(args: string[]): Promise<number> {
  const name = args[0]?.startsWith('-') ? undefined : args[0];
  try {
    await dispatch(name, args);
    return 0;
  } catch (error) {
    if (error instanceof UsageError) {
      say(`${error.message}\nSee "sheaf --help".`);
      return 2;
    }
    if (!(error instanceof StartupError)) throw error;
    if ((name ?? DEFAULT_COMMAND) === 'serve') say('Sheaf cannot start.');
    say(error.message);
    return 1;
  }
}
