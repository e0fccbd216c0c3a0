import { Injectable } from '@nestjs/common';
import type { WorkspaceId } from '../accounts/workspace.entity.js';
import { Bundle } from '../bundles/bundle.entity.js';
import { dateZoneOf } from '../bundles/bundle.schemas.js';
import { Definitions } from '../bundles/definitions.js';
import { allSteps } from '../catalog/step-tree.js';
import { Backlog } from '../journal/backlog.js';
import { JournalWriter } from '../journal/journal-writer.js';
import type { NewExecution } from '../journal/new-executions.sql.js';
import { addressText } from '../journal/step-address.js';
import { Settings } from '../platform/config/settings.js';
import { columns, Database, type Transaction } from '../platform/database/database.js';
import { column, columnsOf } from '../platform/database/row-shape.js';
import type { GroupWriter } from '../platform/database/write.js';
import { ConfigError } from '../platform/failure.js';
import type { Json } from '../platform/json/json.js';
import type { Message } from '../platform/messages/messages.js';
import { Redactor } from '../platform/secrets/redactor.js';
import { Vault, type Stored } from '../platform/secrets/vault.js';
import { Call } from './call.entity.js';
import { callMessages } from './call.messages.js';
import { orderKeyOfCall } from './call.rules.js';

type Origin = Pick<Call, 'callerId' | 'stepKey' | 'items' | 'depth'>;
type CalledBundle = Bundle & { ownerZone: string };

export interface NewCall {
  call: Omit<Call, 'seq'>;
  execution: NewExecution;
}

const BUNDLE = `
  SELECT b.*, timezone AS owner_zone FROM bundles b JOIN users ON users.id = b.owner_id
  WHERE b.id = $1 AND b.workspace_id = $2`;

/** A step that is re-sent still has the result of its earlier call. */
const FORGET_RESULTS = `
  DELETE FROM resumptions WHERE (execution_id, address) IN (SELECT * FROM unnest($1::uuid[], $2::text[]))`;

/** One that was called as a leaf, and calls only since an edit, shares its order with other depths and must let them pass. */
const KEEP_PLACES = `
  UPDATE executions e SET is_calling = true
  WHERE id = ANY($1) AND NOT EXISTS (SELECT FROM calls WHERE called_id = e.id AND is_leaf)`;

export function whyNotCallable({ name, triggerType, deletedAt }: Bundle): Message | null {
  if (deletedAt) return callMessages.bundleDeleted();
  return triggerType === 'call' ? null : callMessages.notCallable({ name });
}

/** Starts the executions that `call` steps ask for. `CallResults` brings their results back. */
@Injectable()
export class Calls implements GroupWriter<NewCall> {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
    private readonly settings: Settings,
    private readonly definitions: Definitions,
    private readonly journal: JournalWriter,
    private readonly backlog: Backlog,
  ) {}

  /** Throws a `ConfigError` unless the bundle can be called. */
  async bundle(workspaceId: WorkspaceId, id: string): Promise<CalledBundle> {
    const [bundle] = await this.db.rows({ ...columnsOf(Bundle), ownerZone: column.text }, BUNDLE, [id, workspaceId]);
    if (!bundle) throw new ConfigError('bundleId', callMessages.bundleDeleted());
    const problem = whyNotCallable(bundle);
    if (problem) throw new ConfigError('bundleId', problem);
    return bundle;
  }

  /** The depth of a call that this execution makes. */
  async depthUnder(executionId: string): Promise<number> {
    const [own] = await this.db.rows({ depth: column.number }, 'SELECT depth FROM calls WHERE called_id = $1', [
      executionId,
    ]);
    return (own?.depth ?? 0) + 1;
  }

  /** Stores nothing yet. Throws a `ConfigError` if the bundle's backlog is full. */
  async prepare(origin: Origin, bundle: CalledBundle, input: Stored): Promise<NewCall> {
    if (!(await this.backlog.admit(bundle.id))) {
      const limit = this.settings.env.MAX_UNFINISHED_EXECUTIONS;
      throw new ConfigError('bundleId', callMessages.backlogFull({ name: bundle.name, limit }));
    }
    const definition = await this.definitions.of(bundle);
    const isLeaf = allSteps(definition.steps).every(({ type }) => type !== 'call');
    // The redactor learns the secrets in the input, so they stay masked in the new execution.
    const redactor = new Redactor();
    const event = { body: this.vault.load<Json>(input, redactor), query: {}, headers: {} };
    const source = { bundle, policy: definition.policy, zone: dateZoneOf(definition, bundle.ownerZone) };
    const execution = await this.journal.prepare(source, event, redactor);
    const call = { ...origin, calledId: execution.id, calledBundleId: bundle.id, isLeaf, isOpen: true };
    return { call, execution: { ...execution, orderKey: orderKeyOfCall(execution.orderKey, call) } };
  }

  async writeAll(tx: Transaction, newCalls: NewCall[]): Promise<void> {
    const calls = newCalls.map(({ call }) => call);
    await this.journal.add(
      tx,
      newCalls.map(({ execution }) => execution),
    );
    await tx.orm.insert(Call, calls);
    await tx.query(
      FORGET_RESULTS,
      columns(calls, (call) => [call.callerId, addressText(call)]),
    );
    await tx.query(KEEP_PLACES, [calls.map(({ callerId }) => callerId)]);
  }
}
