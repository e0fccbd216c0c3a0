// Prints the SQL that would make the migrated schema match the entities, and fails if there is any.
// To write a migration: change the entities, build, and save this output as migrations/<timestamp>-<name>.sql.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ENTITIES } from '../dist/entities.js';
import { Database } from '../dist/platform/database/database.js';
import { migrate } from '../dist/platform/database/migrate.js';
import { startPrivateCluster } from '../dist/platform/postgres/private-cluster.js';

const folder = await mkdtemp(join(tmpdir(), 'sheaf-schema-'));
const cluster = await startPrivateCluster(folder, { say: console.error });
try {
  const db = await Database.connect(cluster.url, ENTITIES, 4);
  await migrate(db);
  const { upQueries } = await db.source.driver.createSchemaBuilder().log();
  await db.close();
  for (const { query } of upQueries) console.log(`${query};`);
  console.error(
    upQueries.length > 0 ? 'The entities and the migrations differ.' : 'The entities and the migrations agree.',
  );
  process.exitCode = upQueries.length > 0 ? 1 : 0;
} finally {
  await cluster.stop();
  await rm(folder, { recursive: true });
}
