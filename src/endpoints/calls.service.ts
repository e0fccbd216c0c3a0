import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { And, LessThanOrEqual, MoreThanOrEqual } from 'typeorm';
import { openDocument } from '../formats/documents.js';
import { Pruner } from '../journal/pruner.js';
import { findPage, mapPage, type Page } from '../platform/api/paging.js';
import { readBody, readText } from '../platform/bodies/read-body.js';
import { Clock } from '../platform/clock/clock.js';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import { presentable, toFailure, type Failure } from '../platform/failure.js';
import type { HttpAnswer } from '../platform/http/exchange.js';
import { HttpClient } from '../platform/http/http-client.js';
import { parseJson, stringifyJson, type Json } from '../platform/json/json.js';
import { quoted } from '../platform/messages/messages.js';
import { Cipher } from '../platform/secrets/cipher.js';
import { MASK } from '../platform/secrets/embedded.js';
import { shownOf } from '../platform/secrets/redact-large.js';
import { Redactor } from '../platform/secrets/redactor.js';
import { timeOrderedId } from '../platform/time-ordered-id.js';
import { isSuccessStatus, serviceText } from '../requests/answer.rules.js';
import { unanswered } from '../requests/request-sender.js';
import type { Answer, SentRequest } from '../requests/request.schema.js';
import { ANSWER_WITHIN_MS, type CallResult } from './delivery.rules.js';
import { EndpointCall, type Endpoint, type EndpointSettings } from './endpoint.entity.js';
import type { CallQuery, CallView } from './endpoint.schemas.js';
import { Quota, quotaUsed } from './quota.js';
import { signedHeaders } from './signing.js';

/** Only the status decides, so no more of an answer is kept than a person would read. */
const KEPT_ANSWER_BYTES = 16 * 1024;

export interface Outgoing {
  eventId: string;
  attempt: number;
  test: boolean;
  body: Json;
  headers: Record<string, string>;
  redactor: Redactor;
  mayWrite?: () => boolean;
}

export interface MadeCall {
  row: Omit<EndpointCall, 'seq'>;
  result: CallResult;
  error: Failure | null;
}

type CallData = Pick<CallView, 'error' | 'request' | 'response'>;

function view({ id, eventId, attempt, test, ok, durationMs, createdAt, data }: MadeCall['row']): CallView {
  const details = parseJson(data) as unknown as CallData;
  const statusCode = details.response?.status ?? null;
  return { id, eventId, attempt, test, ok, statusCode, ...details, startedAt: createdAt, durationMs };
}

/** Custom headers are secrets whatever their names. */
function maskHeaders(headers: Record<string, string>, redactor: Redactor): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]) => {
    if (name === 'content-type' || name.startsWith('webhook-')) return [name, value];
    redactor.learn(value);
    // "Bearer abc" may be echoed as "abc".
    redactor.learn(value.replace(/^\w+ +/, ''));
    return [name, MASK];
  });
  redactor.redact(headers);
  return Object.fromEntries(entries) as Record<string, string>;
}

/** Makes single calls to endpoints, and keeps their history. */
@Injectable()
export class Calls {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cipher: Cipher,
    private readonly http: HttpClient,
    private readonly settings: Settings,
    private readonly quota: Quota,
    pruner: Pruner,
  ) {
    pruner.alsoPrune('endpoint_calls', 'created_at < $1');
  }

  async list({ id: endpointId }: Endpoint, { from, to, limit, cursor, ...fields }: CallQuery): Promise<Page<CallView>> {
    const bounds = [...(from ? [MoreThanOrEqual(from)] : []), ...(to ? [LessThanOrEqual(to)] : [])];
    const where = { endpointId, ...fields, ...(bounds.length > 0 && { createdAt: And(...bounds) }) };
    return mapPage(await findPage(this.db.orm, EndpointCall, where, { limit, cursor }), view);
  }

  /** One attempt, whatever the endpoint's status, which leaves its count of failures alone. */
  async test(endpoint: Endpoint): Promise<CallView> {
    if (!(await this.db.transaction((tx) => this.quota.take(tx, endpoint.ownerId, 1)))) {
      throw quotaUsed();
    }
    const [eventId, now] = [randomUUID(), this.clock.now()];
    const body = { type: 'test', timestamp: now.toISOString(), data: { endpointId: endpoint.id } };
    const headers = signedHeaders(
      openDocument(this.cipher, 'endpoint', endpoint.sealed),
      eventId,
      stringifyJson(body),
      now,
    );
    const { row } = await this.make(endpoint, {
      eventId,
      attempt: 1,
      test: true,
      body,
      headers,
      redactor: new Redactor(),
    });
    await this.db.orm.insert(EndpointCall, row);
    return view(row);
  }

  /** Sends, and gives the call masked and ready to be stored. */
  async make(endpoint: Endpoint, { body, headers, redactor, mayWrite, ...call }: Outgoing): Promise<MadeCall> {
    const url = new URL(openDocument<EndpointSettings>(this.cipher, 'endpoint', endpoint.sealed).url);
    const [createdAt, started] = [this.clock.now(), performance.now()];
    const bytes = Buffer.from(stringifyJson(body));
    const outcome = await this.http.send({
      method: 'POST',
      url,
      headers,
      body: bytes,
      timeoutMs: ANSWER_WITHIN_MS,
      redirects: 'none',
      mayWrite,
    });
    const durationMs = Math.round(performance.now() - started);

    const sent: SentRequest = { method: 'POST', url: url.href, headers: maskHeaders(headers, redactor), body };
    if (outcome.repeated) sent.repeated = true;
    const answer = 'answer' in outcome ? await this.read(outcome.answer, redactor) : null;
    const shown = (await shownOf({ request: sent, response: answer }, redactor)) as Omit<CallData, 'error'>;
    const failure = 'answer' in outcome ? this.judge(shown.response as Answer) : unanswered(outcome, url.href, 'url');
    const error = failure && presentable(failure, redactor);
    const data = stringifyJson({ error, ...shown });
    return {
      row: { id: timeOrderedId(), endpointId: endpoint.id, createdAt, durationMs, ok: !error, data, ...call },
      result: error ? (outcome.kind === 'blocked' ? 'blocked' : 'failed') : 'ok',
      error,
    };
  }

  private judge(answer: Answer): Failure | null {
    return isSuccessStatus(answer.status) ? null : toFailure('partner', quoted(serviceText(answer)));
  }

  private async read({ status, headers, body }: HttpAnswer, redactor: Redactor): Promise<Answer> {
    const type = headers['content-type'];
    const asText = (): string => redactor.text(readText(body, type)).slice(0, KEPT_ANSWER_BYTES);
    if (body.length > KEPT_ANSWER_BYTES) return { status, headers, body: asText() };
    return {
      status,
      headers,
      body: await readBody(body, type, this.settings.bodyLimits).catch(asText),
    };
  }
}
