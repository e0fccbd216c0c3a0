import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../accounts/actor.js';
import { Workspaces } from '../accounts/workspaces.service.js';
import { Bundles } from '../bundles/bundles.service.js';
import { openDocument, sealDocument } from '../formats/documents.js';
import { ErrorReport } from '../notifications/error-report.entity.js';
import { findPage, mapPage, type Page, type PageQuery } from '../platform/api/paging.js';
import { found, invalid } from '../platform/api/problem.js';
import { Clock } from '../platform/clock/clock.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { column } from '../platform/database/row-shape.js';
import { defineMessages } from '../platform/messages/messages.js';
import { Cipher } from '../platform/secrets/cipher.js';
import { MASK } from '../platform/secrets/embedded.js';
import { maskedFields, maskSettings, originOf, refuseMoved, unmaskSettings } from '../requests/masked-settings.js';
import { RETIRED_SECRET_MS } from './delivery.rules.js';
import { Endpoint, type EndpointSettings } from './endpoint.entity.js';
import type { EndpointInput, EndpointPatch, EndpointView, EndpointWithSecret } from './endpoint.schemas.js';
import { EndpointEvents } from './events.service.js';
import { generateSecret } from './signing.js';

const messages = defineMessages('endpoint', {
  onlyMask: {
    en: 'is masked, and no stored value stands behind the mask',
    ru: 'значение скрыто маской, но за ней нет сохранённого значения',
  },
});

function masked({ url, headers }: EndpointSettings): Pick<EndpointSettings, 'url' | 'headers'> {
  return { url: maskSettings(url), headers: Object.fromEntries(Object.keys(headers).map((name) => [name, MASK])) };
}

function edit(stored: EndpointSettings, { url, headers }: EndpointPatch): EndpointSettings {
  const given = { url: url ?? stored.url, headers: headers === undefined ? stored.headers : (headers ?? {}) };
  const edited = unmaskSettings(given, { url: stored.url, headers: stored.headers });
  const unknown = Object.keys(edited.headers).find((name) => edited.headers[name]?.includes(MASK));
  if (unknown) throw invalid(`headers.${unknown}`, messages.onlyMask());
  return { ...stored, ...edited };
}

@Injectable()
export class Endpoints {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cipher: Cipher,
    private readonly events: EndpointEvents,
    private readonly bundles: Bundles,
    private readonly workspaces: Workspaces,
  ) {}

  async list(actor: Actor, query: PageQuery): Promise<Page<EndpointView>> {
    return mapPage(await findPage(this.db.orm, Endpoint, { workspaceId: actor.workspaceId }, query), (endpoint) =>
      this.view(endpoint),
    );
  }

  async find(actor: Actor, id: string): Promise<Endpoint> {
    return found(await this.db.orm.findOneBy(Endpoint, { id, workspaceId: actor.workspaceId }), 'endpoint');
  }

  async create(actor: Actor, input: EndpointInput): Promise<EndpointWithSecret> {
    const [id, secret] = [randomUUID(), generateSecret()];
    const settings = edit({ url: '', headers: {}, secret, retired: [] }, input);
    const row: Partial<Endpoint> = {
      id,
      createdAt: this.clock.now(),
      status: 'enabled',
      consecutiveFailures: 0,
      name: input.name ?? new URL(settings.url).host,
      events: input.events ?? [],
      sealed: sealDocument(this.cipher, settings),
    };
    await this.db.transaction(async (tx) =>
      tx.orm.insert(Endpoint, { ...row, ...(await this.workspaces.ownedBy(tx, actor)) }),
    );
    return { ...(await this.view(await this.find(actor, id))), secret };
  }

  update(actor: Actor, id: string, patch: EndpointPatch): Promise<EndpointView> {
    return this.change(actor, id, async (tx, endpoint, stored) => {
      const settings = edit(stored, patch);
      if (originOf(settings.url) !== originOf(stored.url)) {
        refuseMoved(maskedFields({ ...masked(stored), ...patch }).filter(([field]) => field !== 'name'));
        await this.bundles.prepareMove(tx, endpoint);
      }
      const isNamedByHost = patch.name === null || endpoint.name === new URL(stored.url).host;
      endpoint.name = patch.name ?? (isNamedByHost ? new URL(settings.url).host : endpoint.name);
      if (patch.events !== undefined) endpoint.events = patch.events ?? [];
      if (patch.status === 'enabled') endpoint.consecutiveFailures = 0;
      if (patch.status && patch.status !== endpoint.status) await this.events.holdPending(tx, id);
      endpoint.status = patch.status ?? endpoint.status;
      return settings;
    });
  }

  async rotateSecret(actor: Actor, id: string): Promise<EndpointWithSecret> {
    const [secret, now] = [generateSecret(), this.clock.now().getTime()];
    const view = await this.change(actor, id, (_tx, _endpoint, stored) => {
      const retired = [{ secret: stored.secret, until: now + RETIRED_SECRET_MS }, ...stored.retired];
      return { ...stored, secret, retired: retired.filter(({ until }) => until > now) };
    });
    return { ...view, secret };
  }

  delete(actor: Actor, id: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      const endpoint = await tx.orm.findOne(Endpoint, {
        where: { id, workspaceId: actor.workspaceId },
        lock: { mode: 'pessimistic_write' },
      });
      await this.bundles.refuseIfUsed(tx, found(endpoint, 'endpoint'));
      await tx.orm.delete(Endpoint, id);
      // The hourly e-mail would report an endpoint that nobody can open any more.
      await tx.orm.delete(ErrorReport, { sourceId: id });
    });
  }

  async view({ id, name, sealed, events, status, consecutiveFailures, createdAt }: Endpoint): Promise<EndpointView> {
    const { url, headers } = masked(openDocument<EndpointSettings>(this.cipher, 'endpoint', sealed));
    const [{ heldEvents = 0, failedEvents = 0 } = {}] = await this.db.rows(
      { heldEvents: column.number, failedEvents: column.number },
      `SELECT count(*) FILTER (WHERE status = 'held') AS held_events, count(*) FILTER (WHERE status = 'failed') AS failed_events
       FROM endpoint_events WHERE endpoint_id = $1 AND status IN ('held', 'failed')`,
      [id],
    );
    return { id, name, url, headers, events, status, consecutiveFailures, heldEvents, failedEvents, createdAt };
  }

  /** `work` changes the locked endpoint in place, and gives its new settings. */
  private async change(
    actor: Actor,
    id: string,
    work: (
      tx: Transaction,
      endpoint: Endpoint,
      stored: EndpointSettings,
    ) => EndpointSettings | Promise<EndpointSettings>,
  ): Promise<EndpointView> {
    await this.db.transaction(async (tx) => {
      const row = await tx.orm.findOne(Endpoint, {
        where: { id, workspaceId: actor.workspaceId },
        lock: { mode: 'for_no_key_update' },
      });
      const endpoint = found(row, 'endpoint');
      const sealed = sealDocument(
        this.cipher,
        await work(tx, endpoint, openDocument(this.cipher, 'endpoint', endpoint.sealed)),
      );
      const { name, events, status, consecutiveFailures } = endpoint;
      await tx.orm.update(Endpoint, id, { name, events, status, consecutiveFailures, sealed });
    });
    return this.view(await this.find(actor, id));
  }
}
