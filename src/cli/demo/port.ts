import { once } from 'node:events';
import { createServer } from 'node:net';
import { environmentSchema } from '../../platform/config/settings.js';
import { StartupError } from '../../platform/config/startup-error.js';
import { UsageError, type Options } from '../command.js';

async function isFree(host: string, port: number): Promise<boolean> {
  const probe = createServer((socket) => socket.destroy()).listen(port, host);
  if (!(await once(probe, 'listening').catch(() => null))) return false;
  await once(probe.close(), 'close');
  return true;
}

/** Only the default gives way to a port of the system's choice, which 0 asks for. */
export async function choosePort(host: string, { port: given }: Options): Promise<number> {
  const { data: port } = environmentSchema.shape.PORT.safeParse(given);
  if (port === undefined) throw new UsageError('--port: must be a port number, from 0 to 65535');
  if (await isFree(host, port)) return port;
  if (given === undefined) return 0;
  throw new StartupError(`--port: cannot listen on ${host}:${port}. Name another port, or leave the option out.`);
}
