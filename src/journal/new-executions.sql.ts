import type { WorkspaceId } from '../accounts/workspace.entity.js';
import { InputRows, Statement } from '../platform/database/statement.js';
import type { Stored } from '../platform/secrets/vault.js';

export interface NewExecution extends Stored {
  id: string;
  bundleId: string;
  workspaceId: WorkspaceId;
  orderKey: Buffer | null;
  strictOrder: boolean;
}

export const ARRIVED = new InputRows<NewExecution>('arrived', {
  id: ['uuid', ({ id }) => id],
  bundle_id: ['uuid', ({ bundleId }) => bundleId],
  workspace_id: ['uuid', ({ workspaceId }) => workspaceId],
  order_key: ['bytea', ({ orderKey }) => orderKey],
  strict_order: ['bool', ({ strictOrder }) => strictOrder],
  data: ['text', ({ data }) => data],
  sealed: ['bytea', ({ sealed }) => sealed],
});

const WITH_EVENTS_STORED = `
  WITH arrived AS (SELECT * FROM ${ARRIVED.sql}),
  stored AS (INSERT INTO events (execution_id, data, sealed) SELECT id, data, sealed FROM arrived)`;

export const ADD_QUEUED = new Statement(`${WITH_EVENTS_STORED}
  INSERT INTO executions (id, bundle_id, workspace_id, created_at, size, status, ready, order_key, strict_order)
  SELECT id, bundle_id, workspace_id, :now, octet_length(data) + coalesce(octet_length(sealed), 0), 'queued', true,
         order_key, strict_order
  FROM arrived ORDER BY place`);

export const ADD_FILTERED = new Statement(`${WITH_EVENTS_STORED}
  INSERT INTO executions (id, bundle_id, workspace_id, created_at, finished_at, size, status, ready)
  SELECT id, bundle_id, workspace_id, :now, :now, octet_length(data), 'filtered', false FROM arrived ORDER BY place`);
