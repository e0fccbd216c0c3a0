import { fileURLToPath } from 'node:url';
import { freePort, launch, until } from '../lib/processes.js';

export async function startRelay(defer, sink) {
  const port = await freePort();
  const server = fileURLToPath(new URL('relay-server.js', import.meta.url));
  const { pid } = launch(defer, process.execPath, [server], { PORT: port, SINK: sink.url });
  const url = `http://127.0.0.1:${port}/`;
  await until('the relay', () => fetch(url).catch(() => null));
  return { pid, urls: [url] };
}
