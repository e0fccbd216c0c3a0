import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database } from '../../src/platform/database/database.js';
import { migrate } from '../../src/platform/database/migrate.js';
import { startPrivateCluster } from '../../src/platform/postgres/private-cluster.js';

/** One real PostgreSQL for the whole run. Each test file clones its migrated database. */
export default async function setUp(project) {
  const folder = await mkdtemp(join(tmpdir(), 'sheaf-test-'));
  const cluster = await startPrivateCluster(folder, { say: console.error });
  const db = await Database.connect(cluster.url, [], 4);
  await migrate(db);
  await db.close();
  project.provide('templateUrl', cluster.url);
  return async () => {
    await cluster.stop();
    await rm(folder, { recursive: true });
  };
}
