import { mkdtemp, rm } from 'node:fs/promises';
import { onTestFinished } from 'vitest';
import { findPostmaster } from '../../src/platform/postgres/postmaster.js';
import { startPrivateCluster } from '../../src/platform/postgres/private-cluster.js';
import { stopServer } from '../../src/platform/postgres/server.js';

export const isRoot = process.getuid() === 0;

export async function tempDir() {
  const folder = await mkdtemp('/tmp/sheaf-test-');
  onTestFinished(async () => {
    const orphan = findPostmaster(`${folder}/postgres`);
    if (orphan) await stopServer(orphan, `${folder}/postgres`);
    await rm(folder, { recursive: true, force: true });
  });
  return folder;
}

export async function start(dataDir) {
  const cluster = await startPrivateCluster(dataDir);
  onTestFinished(() => cluster.stop());
  return cluster;
}

export { queryOnce as query } from '../support/database.js';
