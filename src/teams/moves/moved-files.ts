import { Injectable } from '@nestjs/common';
import { namesFile } from '../../journal/file-pruner.js';
import { Database } from '../../platform/database/database.js';
import { column } from '../../platform/database/row-shape.js';
import { FileStore } from '../../platform/files/file-store.js';
import { Vault } from '../../platform/secrets/vault.js';

const MOST_VALUES_READ = 200;

const NAMES_IT = namesFile('$1::text');

const IN_EXECUTIONS = ['events', 'attempts', 'resumptions'].map(
  (table) =>
    `SELECT sealed FROM ${table} JOIN executions e ON e.id = execution_id WHERE ${NAMES_IT} AND e.workspace_id = $3`,
);

/** The encrypted part of the workspace's values that name the file, if a bundle has come from the file's workspace. */
const NAMING_VALUES = `
  SELECT sealed FROM (
    ${IN_EXECUTIONS.join(' UNION ALL ')}
    UNION ALL SELECT sealed FROM store_entries JOIN stores s ON s.id = store_id WHERE ${NAMES_IT} AND s.workspace_id = $3
    UNION ALL SELECT sealed FROM batch_items JOIN batches b ON b.id = batch_id JOIN bundles ON bundles.id = b.bundle_id
      WHERE ${NAMES_IT} AND bundles.workspace_id = $3
  ) naming
  WHERE sealed IS NOT NULL AND EXISTS (SELECT FROM bundles WHERE workspace_id = $3 AND $2 = ANY (former_workspace_ids))
  LIMIT ${MOST_VALUES_READ}`;

/**
 * A file's id depends on its workspace, and is written into encrypted values, so a file cannot move with its bundle.
 * Instead, a workspace that a bundle has moved to may read those files of the old one that its own data holds. Only the
 * file's token proves that, since anyone can write an id into an event.
 */
@Injectable()
export class MovedFiles {
  constructor(db: Database, files: FileStore, vault: Vault) {
    files.shareBy(async (file, token, readerId) => {
      const values = await db.rows({ sealed: column.bytes }, NAMING_VALUES, [file.id, file.workspaceId, readerId]);
      return values.some(({ sealed }) => vault.holds(sealed, token));
    });
  }
}
