import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Any, ArrayContains, IsNull } from 'typeorm';
import type { Actor } from '../accounts/actor.js';
import { includesRole } from '../accounts/role.js';
import type { Owned } from '../accounts/workspace.entity.js';
import { Workspaces } from '../accounts/workspaces.service.js';
import { allSteps } from '../catalog/step-tree.js';
import type { Seen } from '../catalog/trigger-context.js';
import type { Trigger, TriggerView } from '../catalog/trigger-kind.js';
import { Connections } from '../connections/connections.service.js';
import { findPage, mapPage, type Page, type PageQuery } from '../platform/api/paging.js';
import { conflict, found } from '../platform/api/problem.js';
import { Clock } from '../platform/clock/clock.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { column } from '../platform/database/row-shape.js';
import { defineMessages } from '../platform/messages/messages.js';
import { BundleStates } from './bundle-states.js';
import { Bundle } from './bundle.entity.js';
import type { BundleInput, BundlePatch, BundleQuery, BundleView, Checks, Definition } from './bundle.schemas.js';
import { Definitions } from './definitions.js';
import { HistoryEntry, type HistoryView } from './history.entity.js';
import { ExportMasks } from './portable-masks.js';
import { matchesSearch } from './search.rules.js';
import { Triggers } from './triggers.js';
import { TypedSecrets } from './typed-secrets.js';
import { UpcomingChecks } from './upcoming-checks.js';

const messages = defineMessages('bundlesService', {
  editedMeanwhile: {
    en: 'The bundle was edited meanwhile, and is now at version {version}.',
    ru: 'Связку уже успели изменить, её текущая версия — {version}.',
  },
  inUse: { en: 'It is used by {names}. Change that first.', ru: 'Используется здесь: {names}. Сначала измените это.' },
  carriesSecrets: {
    en: 'Secrets that are typed into {names} would go to the new address. Take them out there first, let the executions that have begun with them end, and type them again afterwards.',
    ru: 'Секреты, введённые в {names}, ушли бы на новый адрес. Сначала уберите их оттуда и дождитесь конца уже начатых выполнений, а потом введите заново.',
  },
});

/** What the noon checks and the triggers add to bundles' views, by bundle id. */
interface Additions {
  checks: Map<string, Checks>;
  triggers: Map<string, TriggerView>;
}

/** `seen` speaks of one edit, so it is not kept. It may stand in the trigger or beside it. */
function takeSeen(trigger: Trigger | undefined): Seen | undefined {
  if (!trigger) return undefined;
  const { seen } = trigger;
  delete trigger.seen;
  return seen;
}

function appsIn({ trigger, steps }: Definition): string[] {
  const parts: { type: string; app?: unknown }[] = [trigger, ...allSteps(steps)];
  return [...new Set(parts.flatMap(({ app }) => (typeof app === 'string' ? [app] : [])))];
}

const NOTE_MOVE = `
  UPDATE bundle_versions SET moved_since = moved_since || $2::uuid
  WHERE bundle_id IN (SELECT id FROM bundles WHERE workspace_id = $1) AND $2 <> ALL (moved_since)`;

/** An execution that awaits a resend takes the current version then, so it does not count. */
const EARLIER_VERSIONS_IN_USE = `
  SELECT DISTINCT version FROM executions WHERE bundle_id = $1 AND status IN ('queued', 'running', 'waiting') AND version <> $2`;

@Injectable()
export class Bundles {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly definitions: Definitions,
    private readonly states: BundleStates,
    private readonly secrets: TypedSecrets,
    private readonly masks: ExportMasks,
    private readonly triggers: Triggers,
    private readonly checks: UpcomingChecks,
    private readonly workspaces: Workspaces,
    connections: Connections,
  ) {
    connections.deleting.listen((tx, connection) => this.refuseIfUsed(tx, connection));
    connections.moving.listen((tx, connection) => this.prepareMove(tx, connection));
  }

  async list(actor: Actor, { q, tag, ...query }: BundleQuery): Promise<Page<BundleView>> {
    const own = { workspaceId: actor.workspaceId, deletedAt: IsNull() };
    const isSearch = Boolean(q || tag);
    // Matched here, since what SQL takes for one letter in two cases depends on the database's locale.
    const select = { id: true, name: true, tags: true, apps: true };
    const candidates = isSearch ? await this.db.orm.find(Bundle, { select, where: own }) : [];
    const ids = candidates.filter((bundle) => matchesSearch(bundle, { q, tag })).map(({ id }) => id);
    const page = await findPage(this.db.orm, Bundle, isSearch ? { ...own, id: Any(ids) } : own, query);
    const additions = await this.additionsTo(page.items);
    return mapPage(page, (bundle) => this.viewWith(actor, bundle, additions));
  }

  async find(actor: Actor, id: string): Promise<Bundle> {
    return found(
      await this.db.orm.findOneBy(Bundle, { id, workspaceId: actor.workspaceId, deletedAt: IsNull() }),
      'bundle',
    );
  }

  async history(actor: Actor, id: string, query: PageQuery): Promise<Page<HistoryView>> {
    await this.find(actor, id);
    const page = await findPage(this.db.orm, HistoryEntry, { bundleId: id }, query);
    return mapPage(page, (entry) => ({ id: entry.id, createdAt: entry.createdAt, ...entry.change }));
  }

  create(actor: Actor, { name, tags = [], ...given }: BundleInput): Promise<Bundle> {
    takeSeen(given.trigger);
    const definition = this.secrets.unmask(given);
    return this.db.transaction(async (tx) => {
      const id = randomUUID();
      await tx.orm.insert(Bundle, {
        id,
        ...(await this.workspaces.ownedBy(tx, actor)),
        name,
        tags,
        createdAt: this.clock.now(),
        version: 1,
        status: 'stopped',
        penaltyPoints: 0,
        ...(await this.columnsFor(tx, actor, definition)),
      });
      const bundle = await tx.orm.findOneByOrFail(Bundle, { id });
      await this.storeVersion(tx, actor, bundle, definition);
      await this.states.apply(tx, bundle, { type: 'created' });
      return bundle;
    });
  }

  update(actor: Actor, id: string, patch: BundlePatch): Promise<Bundle> {
    return this.states.withOwn(actor, id, (tx, bundle) => this.edit(tx, actor, bundle, patch));
  }

  /** The bundle must be locked. An edit that changes nothing makes no version, unless it is a restore. */
  async edit(
    tx: Transaction,
    actor: Actor,
    bundle: Bundle,
    { name = bundle.name, tags = bundle.tags, seen, baseVersion, ...patch }: BundlePatch,
    restoredFrom?: number,
  ): Promise<void> {
    const seenIds = takeSeen(patch.trigger) ?? seen ?? null;
    if (baseVersion !== undefined && baseVersion !== bundle.version) {
      throw conflict('edited_meanwhile', messages.editedMeanwhile({ version: bundle.version }));
    }
    const stored = await this.definitions.of(bundle, tx);
    const definition = this.secrets.unmask({ ...stored, ...patch }, stored);
    const before = { name: bundle.name, tags: bundle.tags, ...stored };
    const after = { name, tags, ...definition };
    const parts = ['name', 'tags', 'trigger', 'steps', 'policy', 'dateZone'] as const;
    const fields = parts.filter((part) => !isDeepStrictEqual(after[part], before[part]));
    // On its own, `keep` calls off a `skipOlder` that is still to be done.
    if (fields.length === 0 && seenIds !== 'reset' && seenIds !== 'keep' && !restoredFrom) return;

    const columns = await this.columnsFor(tx, actor, definition);
    if (columns.triggerType !== bundle.triggerType) bundle.pollsFailingSince = null;
    Object.assign(bundle, columns, { name, tags, version: bundle.version + 1 });
    await this.storeVersion(tx, actor, bundle, definition, restoredFrom);
    await this.states.apply(tx, bundle, {
      type: 'edited',
      version: bundle.version,
      fields,
      seen: seenIds,
      restoredFrom,
    });
  }

  rotateUrl(actor: Actor, id: string): Promise<Bundle> {
    return this.states.withOwn(actor, id, (tx, bundle) => this.states.rotateUrl(tx, bundle));
  }

  async delete(actor: Actor, id: string): Promise<void> {
    await this.states.withOwn(actor, id, (tx, bundle) => this.states.delete(tx, bundle));
  }

  async refuseIfUsed(tx: Transaction, { id, workspaceId }: Pick<Owned, 'id' | 'workspaceId'>): Promise<void> {
    const users = await tx.orm.findBy(Bundle, { workspaceId, uses: ArrayContains([id]), deletedAt: IsNull() });
    if (users.length === 0) return;
    throw conflict('in_use', messages.inUse({ names: users.map(({ name }) => `"${name}"`).join(', ') }));
  }

  /** A connection or an endpoint cannot move to another origin while it would take a bundle's own secrets along. */
  async prepareMove(tx: Transaction, object: Owned): Promise<void> {
    const { id, workspaceId } = object;
    const names: string[] = [];
    for (const bundle of await tx.orm.findBy(Bundle, { workspaceId, deletedAt: IsNull() })) {
      const current = bundle.uses.includes(id) ? [await this.definitions.of(bundle, tx)] : [];
      const inUse = [...current, ...(await this.earlierVersionsInUse(tx, bundle))];
      if (inUse.some((definition) => this.secrets.goThrough(definition, id))) names.push(`"${bundle.name}"`);
    }
    if (names.length > 0) throw conflict('carries_secrets', messages.carriesSecrets({ names: names.join(', ') }));
    await this.noteMove(tx, object);
  }

  /** The object may lead elsewhere from now on, so a restore asks again for the secrets that went through it. */
  async noteMove(tx: Transaction, { id, workspaceId }: Pick<Owned, 'id' | 'workspaceId'>): Promise<void> {
    await tx.query(NOTE_MOVE, [workspaceId, id]);
  }

  /** The earlier definitions with which unfinished executions will go on. */
  async earlierVersionsInUse(tx: Transaction, { id, version }: Bundle): Promise<Definition[]> {
    const definitions: Definition[] = [];
    for (const row of await tx.rows({ version: column.number }, EARLIER_VERSIONS_IN_USE, [id, version])) {
      definitions.push(await this.definitions.of({ id, version: row.version }, tx));
    }
    return definitions;
  }

  async view(actor: Actor, bundle: Bundle): Promise<BundleView> {
    return this.viewWith(actor, bundle, await this.additionsTo([bundle]));
  }

  private async additionsTo(bundles: Bundle[]): Promise<Additions> {
    return { checks: await this.checks.shownFor(bundles), triggers: await this.triggers.views(bundles) };
  }

  private async viewWith(actor: Actor, bundle: Bundle, { checks, triggers }: Additions): Promise<BundleView> {
    const { id, name, version, status, stopReason, startedAt, penaltyPoints, penaltyFrozenUntil: until } = bundle;
    const isEditor = includesRole(actor.role, 'editor');
    const definition = await this.definitions.of(bundle);
    // Those who cannot save it back need no exact copy, and get the stricter masks of an export.
    const shown = isEditor
      ? this.secrets.mask(definition)
      : (await this.masks.knowing(bundle.workspaceId, [definition]))(definition);
    return {
      id,
      name,
      tags: bundle.tags,
      version,
      status,
      stopReason,
      startedAt,
      penaltyPoints,
      penaltyFrozenUntil: until && until > this.clock.now() ? until : null,
      ...(triggers.get(id) as TriggerView),
      // Whoever has the URL can start executions.
      ...(!isEditor && { webhookUrl: null }),
      checks: checks.get(id) ?? null,
      createdAt: bundle.createdAt,
      ...shown,
    };
  }

  private storeVersion(
    tx: Transaction,
    actor: Actor,
    bundle: Bundle,
    definition: Definition,
    restoredFrom?: number,
  ): Promise<void> {
    const { name, tags } = bundle;
    const about = { name, tags, createdAt: this.clock.now(), authorId: actor.user.id, restoredFrom };
    return this.definitions.store(tx, bundle, definition, about);
  }

  private async columnsFor(
    tx: Transaction,
    actor: Actor,
    definition: Definition,
  ): Promise<Pick<Bundle, 'uses' | 'apps' | 'triggerType' | 'concurrency'>> {
    const uses = await this.definitions.validate(tx, actor.workspaceId, definition);
    return {
      uses,
      apps: appsIn(definition),
      triggerType: definition.trigger.type,
      concurrency: definition.policy.concurrency,
    };
  }
}
