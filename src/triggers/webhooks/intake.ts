import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Definitions } from '../../bundles/definitions.js';
import type { WebhookTrigger } from '../../bundles/triggers/webhook-trigger.schema.js';
import { Backlog } from '../../journal/backlog.js';
import { JournalWriter } from '../../journal/journal-writer.js';
import type { TriggerEvent } from '../../journal/records.js';
import { found, Problem } from '../../platform/api/problem.js';
import { parseQuery } from '../../platform/bodies/form.js';
import { readBody } from '../../platform/bodies/read-body.js';
import { unpack } from '../../platform/bodies/unpack.js';
import { Clock } from '../../platform/clock/clock.js';
import { Settings } from '../../platform/config/settings.js';
import type { JsonObject } from '../../platform/json/json.js';
import { Redactor } from '../../platform/secrets/redactor.js';
import { Expressions } from '../../requests/expressions/expressions.js';
import { ConfigError } from '../../requests/failure.js';
import { idHash } from '../id-hash.js';
import { Inbox } from './inbox.js';

export interface Webhook {
  token: string;
  search: string;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

/** Turns a webhook into a stored execution. */
@Injectable()
export class Intake {
  constructor(
    private readonly inbox: Inbox,
    private readonly definitions: Definitions,
    private readonly journal: JournalWriter,
    private readonly backlog: Backlog,
    private readonly expressions: Expressions,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  async receive(webhook: Webhook): Promise<{ executionId: string }> {
    const bundle = found(await this.inbox.addressee(webhook.token), 'webhook');
    const trigger = (await this.definitions.of(bundle)).trigger as WebhookTrigger;
    const event = await this.read(webhook);
    if (!(await this.backlog.admit(bundle.id))) {
      const limit = `${this.settings.env.MAX_UNFINISHED_EXECUTIONS} unfinished executions (MAX_UNFINISHED_EXECUTIONS)`;
      throw new Problem(503, 'backlog_full', `The bundle has ${limit}.`, { retryAfterSeconds: 60 });
    }
    const execution = this.journal.prepare(bundle, event, new Redactor());
    return { executionId: await this.inbox.store(execution, await this.eventIdOf(trigger, event, execution.id)) };
  }

  private async read({ search, headers, bytes }: Webhook): Promise<TriggerEvent> {
    const { MAX_BODY_BYTES } = this.settings.env;
    const unpacked = await unpack(bytes, headers['content-encoding'], MAX_BODY_BYTES);
    const body = await readBody(unpacked, headers['content-type'], this.settings.bodyLimits);
    const { host, connection, 'content-length': length, ...kept } = headers;
    return { body, query: parseQuery(search, this.settings.bodyLimits), headers: kept as JsonObject };
  }

  private async eventIdOf({ eventId }: WebhookTrigger, trigger: TriggerEvent, seed: string): Promise<Buffer | null> {
    if (!eventId) return null;
    try {
      const scope = { data: { trigger }, now: this.clock.now().getTime(), seed };
      return idHash(await this.expressions.evaluate(eventId, scope, 'trigger.eventId'));
    } catch (error) {
      // Running an event twice does less harm than losing it.
      if (error instanceof ConfigError) return null;
      throw error;
    }
  }
}
