import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { ApiTrigger } from '../../bundles/triggers/api-trigger.schema.js';
import { Caller } from '../../connections/caller.js';
import { Clock } from '../../platform/clock/clock.js';
import type { Json } from '../../platform/json/json.js';
import type { Redactor } from '../../platform/secrets/redactor.js';
import { Expressions } from '../../requests/expressions/expressions.js';
import type { Scope } from '../../requests/expressions/scope.js';
import { ConfigError, configFailure, type Failure } from '../../requests/failure.js';
import type { Exchange } from '../../requests/request-sender.js';
import type { Answer } from '../../requests/request.schema.js';
import { idHash } from '../id-hash.js';

export interface Item {
  hash: Buffer;
  body: Json;
}

export type FailedPoll = Exchange & { error: Failure };

function isEmptyAnswer({ status, body }: Answer): boolean {
  return status === 204 || body === null || (typeof body === 'object' && Object.keys(body).length === 0);
}

/** Asks a polled API for its items. */
@Injectable()
export class PollReader {
  constructor(
    private readonly caller: Caller,
    private readonly expressions: Expressions,
    private readonly clock: Clock,
  ) {}

  async read(userId: string, trigger: ApiTrigger, redactor: Redactor): Promise<Item[] | FailedPoll> {
    const scope = { data: {}, now: this.clock.now().getTime(), seed: randomUUID() };
    const exchange = await this.caller.call(trigger.request, { userId, scope, redactor, field: 'trigger.request' });
    if (exchange.error) return exchange as FailedPoll;
    try {
      return await this.itemsOf(trigger, exchange.response as Answer, scope);
    } catch (error) {
      return { ...exchange, error: configFailure(error) };
    }
  }

  private async itemsOf(trigger: ApiTrigger, answer: Answer, scope: Scope): Promise<Item[]> {
    if (isEmptyAnswer(answer)) return [];
    const bodies = await this.expressions.list(trigger.items, { ...scope, data: answer }, 'trigger.items');
    if (!Array.isArray(bodies)) throw new ConfigError('trigger.items', 'finds no list or object in the answer');
    const items: Item[] = [];
    for (const [at, item] of bodies.entries()) {
      const hash = idHash(
        await this.expressions.evaluate(trigger.id, { ...scope, data: { ...answer, item } }, 'trigger.id'),
      );
      if (!hash) throw new ConfigError('trigger.id', `finds no id in item ${at + 1} of the answer`);
      items.push({ hash, body: item });
    }
    return items;
  }
}
