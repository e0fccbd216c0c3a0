import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { STEPS } from '../lib/load.js';
import { freePort, launch, scratchFolder, until } from '../lib/processes.js';

function flow(sinkUrl) {
  const steps = STEPS.flatMap((step, at) => [
    {
      id: `map${at}`,
      type: 'change',
      rules: [
        { t: 'set', p: 'body.n', pt: 'msg', to: 'payload.n', tot: 'msg' },
        { t: 'move', p: 'body', pt: 'msg', to: 'payload', tot: 'msg' },
      ],
      wires: [[`call${at}`]],
    },
    {
      id: `call${at}`,
      type: 'http request',
      method: 'POST',
      ret: 'obj',
      url: `${sinkUrl}/${step}`,
      persist: true,
      wires: [STEPS[at + 1] ? [`map${at + 1}`] : []],
    },
  ]);
  const hook = { id: 'hook', type: 'http in', url: '/hook', method: 'post', wires: [['answer', 'map0']] };
  const nodes = [hook, { id: 'answer', type: 'http response', statusCode: '200' }, ...steps];
  return [{ id: 'tab', type: 'tab' }, ...nodes.map((node) => ({ ...node, z: 'tab' }))];
}

export async function startNodeRed(defer, sink, { installedIn, node }) {
  const [folder, port] = [await scratchFolder(defer), await freePort()];
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: port,
    flowFile: 'flows.json',
    httpAdminRoot: false,
    credentialSecret: false,
    telemetry: { enabled: false },
    diagnostics: { enabled: false },
    editorTheme: { palette: { catalogues: [] } },
    externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  };
  await writeFile(join(folder, 'settings.js'), `module.exports = ${JSON.stringify(settings)}`);
  await writeFile(join(folder, 'flows.json'), JSON.stringify(flow(sink.url)));
  const args = [join(installedIn, 'node_modules/node-red/red.js'), '--no-telemetry', '--userDir', folder];
  const { pid } = launch(defer, node, args, { HOME: folder, NODE_ENV: 'production' }, folder);
  const url = `http://127.0.0.1:${port}/hook`;
  await until('Node-RED', () =>
    fetch(url, { method: 'POST' }).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  await until('its first execution', () => sink.finished.size > 0);
  return { pid, urls: [url] };
}
