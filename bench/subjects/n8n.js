import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { startPrivateCluster } from '../../dist/platform/postgres/private-cluster.js';
import { STEPS } from '../lib/load.js';
import { freePort, launch, scratchFolder, until } from '../lib/processes.js';

/** Each of these would call out. */
const SWITCHED_OFF = `DIAGNOSTICS VERSION_NOTIFICATIONS VERSION_NOTIFICATIONS_WHATS_NEW TEMPLATES DYNAMIC_BANNERS
  PERSONALIZATION HIRING_BANNER LICENSE_AUTO_RENEW COMMUNITY_PACKAGES VERIFIED_PACKAGES UNVERIFIED_PACKAGES
  MCP_COMMUNITY_NODE_DISCOVERY PYTHON`.split(/\s+/);

const SETTINGS = {
  ...Object.fromEntries(SWITCHED_OFF.map((name) => [`N8N_${name}_ENABLED`, 'false'])),
  N8N_DISABLED_MODULES: 'mcp-registry,community-packages,instance-ai,agents',
  AWS_EC2_METADATA_DISABLED: 'true',
  METADATA_SERVER_DETECTION: 'none',
  N8N_LISTEN_ADDRESS: '127.0.0.1',
  NODE_ENV: 'production',
  DB_TYPE: 'postgresdb',
  // The two that tune it.
  N8N_EXPRESSION_ENGINE: 'legacy',
  DB_POSTGRESDB_POOL_SIZE: '10',
};

function workflow(sinkUrl) {
  const hook = {
    name: 'hook',
    type: 'n8n-nodes-base.webhook',
    typeVersion: 2,
    webhookId: 'hook',
    parameters: { httpMethod: 'POST', path: 'hook', responseMode: 'onReceived' },
  };
  const calls = STEPS.map((name, at) => ({
    name,
    type: 'n8n-nodes-base.httpRequest',
    typeVersion: 4.2,
    parameters: {
      method: 'POST',
      url: `${sinkUrl}/${name}`,
      sendBody: true,
      bodyParameters: { parameters: [{ name: 'n', value: at ? '={{ $json.n }}' : '={{ $json.body.n }}' }] },
    },
  }));
  const nodes = [hook, ...calls].map((node, at) => ({ ...node, id: node.name, position: [at * 200, 0] }));
  const links = calls.map(({ name }, at) => [nodes[at].name, { main: [[{ node: name, type: 'main', index: 0 }]] }]);
  return {
    id: 'bench',
    name: 'Orders',
    nodes,
    connections: Object.fromEntries(links),
    settings: { executionOrder: 'v1' },
  };
}

export async function startN8n(defer, sink, { installedIn, node }) {
  const [folder, port] = [await scratchFolder(defer), await freePort()];
  const cluster = await startPrivateCluster(folder);
  defer(() => cluster.stop());
  const database = new URL(cluster.url);
  const env = {
    ...SETTINGS,
    PATH: `${dirname(node)}:${process.env.PATH}`,
    HOME: folder,
    N8N_PORT: port,
    N8N_RUNNERS_BROKER_PORT: await freePort(),
    DB_POSTGRESDB_HOST: decodeURIComponent(database.hostname),
    DB_POSTGRESDB_USER: database.username,
    DB_POSTGRESDB_DATABASE: database.pathname.slice(1),
  };
  const [program, file] = [join(installedIn, 'node_modules/n8n/bin/n8n'), join(folder, 'workflow.json')];
  await writeFile(file, JSON.stringify(workflow(sink.url)));
  execFileSync(node, [program, 'import:workflow', `--input=${file}`], { env });
  execFileSync(node, [program, 'publish:workflow', '--id=bench'], { env });
  const { pid } = launch(defer, node, [program, 'start'], env, folder);

  const url = `http://127.0.0.1:${port}/webhook/hook`;
  const answer = () => fetch(url, { method: 'POST' }).then((response) => response.text(), String);
  // It answers 200 earlier than this, and drops the event.
  await until('n8n', async () => (await answer()).includes('Workflow was started'), { everyMs: 500 });
  await until('its first execution', () => sink.finished.size > 0);
  return { pid, urls: [url] };
}
