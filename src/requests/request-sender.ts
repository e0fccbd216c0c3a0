import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Expressions } from '../expressions/expressions.js';
import type { Scope } from '../expressions/scope.js';
import { asText } from '../expressions/text.js';
import { BodyError } from '../platform/bodies/body-error.js';
import { mediaType } from '../platform/bodies/media-type.js';
import { Settings } from '../platform/config/settings.js';
import { configFailure, toFailure, type Failure } from '../platform/failure.js';
import { fileNameFrom } from '../platform/files/disposition.js';
import { FileStore } from '../platform/files/file-store.js';
import { release } from '../platform/files/held-bytes.js';
import { StreamedBytes } from '../platform/files/streamed-bytes.js';
import type { HttpAnswer, HttpCredentials, HttpRequest, NoAnswer, Signature } from '../platform/http/exchange.js';
import { HttpClient } from '../platform/http/http-client.js';
import type { Json } from '../platform/json/json.js';
import { defineMessages, inField, quoted } from '../platform/messages/messages.js';
import { MASK } from '../platform/secrets/embedded.js';
import { shownOf } from '../platform/secrets/redact-large.js';
import type { Redactor } from '../platform/secrets/redactor.js';
import { isAllowed } from './allowed-hosts.js';
import { isFileAnswer, readAnswer } from './answer-reader.js';
import { isSuccessStatus, saysItFailed, serviceText } from './answer.rules.js';
import type { BuiltRequest } from './request-builder.js';
import type { Answer, ErrorRule, RequestSpec, SentRequest } from './request.schema.js';

const messages = defineMessages('request', {
  timedOut: { en: 'Timed out waiting for a response from {url}', ru: 'Истекло время ожидания ответа от {url}' },
  notConnected: { en: 'Could not connect to {url}: {reason}', ru: 'Не удалось соединиться с {url}: {reason}' },
});

/** A request and what came of it, with its secrets still in it. */
export interface Exchange {
  error: Failure | null;
  request: SentRequest | null;
  response: Answer | null;
  /** The request may have been carried out, although no answer came. */
  outcomeUnknown?: boolean;
}

export interface SendContext {
  /** Whose file a download becomes. */
  workspaceId: string;
  scope: Scope;
  redactor: Redactor;
  /** Where the request stands in the user's settings. */
  field: string;
  mayWrite?: HttpRequest['mayWrite'];
  reservation?: HttpRequest['reservation'];
}

/** The scope's seed changes with each definite answer, so the key does too, as it does with the request. */
export function withIdempotencyKey(built: BuiltRequest, { seed }: Scope): BuiltRequest {
  const { method, url, headers, body } = built;
  const head = JSON.stringify([seed, method, url.href, headers]);
  const content = body?.bytes instanceof StreamedBytes ? body.bytes.fingerprint : (body?.bytes ?? '');
  const key = hash(
    'sha256',
    typeof content === 'string' ? head + content : Buffer.concat([Buffer.from(head), content]),
  );
  return { method, url, body, headers: { 'idempotency-key': key.slice(0, 32), ...headers } };
}

export function describeRequest(built: BuiltRequest, signature?: Signature): SentRequest {
  const { method, url, headers, body } = built.shown ?? built;
  const shown = { method, url: url.href, headers: { ...headers }, body: body?.value ?? null };
  if (!signature) return shown;
  for (const name of Object.keys(signature.headers ?? {})) shown.headers[name] = MASK;
  for (const name of Object.keys(signature.query ?? {}))
    shown.url += `${shown.url.includes('?') ? '&' : '?'}${name}=${MASK}`;
  return shown;
}

/** The failures in which there is no answer to judge. */
export function unanswered(outcome: NoAnswer, url: string, field: string): Failure {
  switch (outcome.kind) {
    case 'timeout':
      return toFailure('timeout', messages.timedOut({ url }));
    case 'connection':
      return toFailure('connection', messages.notConnected({ url, reason: outcome.cause }));
    case 'blocked':
      return toFailure('config', inField(field, outcome.message));
  }
}

const withAnswer = (scope: Scope, answer: Answer): Scope => ({ ...scope, data: { ...scope.data, ...answer } });

/** Sends a built request, and judges what comes of it. */
@Injectable()
export class RequestSender {
  constructor(
    private readonly http: HttpClient,
    private readonly expressions: Expressions,
    private readonly settings: Settings,
    private readonly files: FileStore,
  ) {}

  async send(
    built: BuiltRequest,
    spec: RequestSpec,
    context: SendContext,
    credentials?: HttpCredentials,
  ): Promise<Exchange> {
    const outcome = await this.http.send({
      method: built.method,
      url: built.url,
      headers: built.headers,
      body: built.body?.bytes,
      isFile: (status, type) => isFileAnswer(spec, status, type),
      timeoutMs: spec.timeoutMs,
      redirects: spec.redirectAsGet ? 'followAsGet' : 'follow',
      mayRedirectTo: (url) => !spec.allowedHosts || isAllowed(url, spec.allowedHosts, credentials?.origin),
      credentials,
      mayWrite: context.mayWrite,
      reservation: context.reservation,
    });
    const request = describeRequest(built, outcome.signature);
    if (outcome.repeated) request.repeated = true;
    if (!('answer' in outcome)) {
      const error = unanswered(outcome, (built.shown ?? built).url.href, `${context.field}.url`);
      const outcomeUnknown = outcome.kind === 'timeout' || (outcome.kind === 'connection' && outcome.outcomeUnknown);
      return { error, request, response: null, outcomeUnknown };
    }

    const { status, headers } = outcome.answer;
    const response: Answer = { status, headers, body: null };
    const failed = (error: Failure): Exchange => ({ error, request, response });
    if (outcome.kind === 'unusable_answer') {
      return failed(toFailure(outcome.isOurs ? 'config' : 'partner', outcome.message));
    }
    if (outcome.kind === 'refused_redirect' && !spec.okStatuses?.includes(status)) {
      return failed(toFailure('partner', outcome.message));
    }
    try {
      response.body = await this.bodyOf(outcome.answer, spec, context);
      const rule = spec.errors && (await this.ruleFor(response, spec.errors, context));
      if (!rule && !(await this.hasFailed(request, response, spec, context))) return { error: null, request, response };
      // Masked as a value first, since the text no longer shows which field a secret stood in.
      const shown = (await shownOf({ request, response }, context.redactor)) as { response: Answer };
      const words = await this.wordsOf(shown.response, rule, context);
      return failed(toFailure(rule?.type ?? 'partner', quoted(words)));
    } catch (error) {
      // A failed errorWhen may quote the answer, whose secrets must be known before the message is masked.
      await shownOf({ request, response }, context.redactor);
      return failed(error instanceof BodyError ? toFailure('config', error.reason) : configFailure(error));
    }
  }

  private async bodyOf(answer: HttpAnswer, spec: RequestSpec, { workspaceId }: SendContext): Promise<Json> {
    const { file, headers, url } = answer;
    if (!file) return readAnswer(answer, spec, this.settings.bodyLimits);
    if (file.length === 0) return null;
    const name = fileNameFrom(headers['content-disposition'], url);
    const type = mediaType(headers['content-type'] ?? 'application/octet-stream').essence;
    return this.files.put(workspaceId, file, { name, type }).finally(() => release(file));
  }

  private async ruleFor(answer: Answer, rules: ErrorRule[], context: SendContext): Promise<ErrorRule | undefined> {
    const scope = withAnswer(context.scope, answer);
    for (const rule of rules) {
      if (await this.expressions.test(rule.when, scope, `${context.field}.errors`)) return rule;
    }
    return undefined;
  }

  private async wordsOf(answer: Answer, rule: ErrorRule | undefined, { scope, field }: SendContext): Promise<string> {
    if (!rule?.message) return serviceText(answer);
    const found = await this.expressions.evaluate(rule.message, withAnswer(scope, answer), `${field}.errors`);
    const sentences = (Array.isArray(found) ? found : [found]).map(asText).filter(Boolean);
    return [...new Set(sentences)].join('; ') || serviceText(answer);
  }

  /** Throws a `ConfigError` if the request's `errorWhen` fails. */
  async hasFailed(
    request: SentRequest,
    answer: Answer,
    spec: RequestSpec,
    { scope, field }: Pick<SendContext, 'scope' | 'field'>,
  ): Promise<boolean> {
    const isSuccess = isSuccessStatus(answer.status);
    if (!isSuccess && !spec.okStatuses?.includes(answer.status)) return true;
    if (!spec.errorWhen) return isSuccess && saysItFailed(answer.body, request);
    return this.expressions.test(spec.errorWhen, withAnswer(scope, answer), `${field}.errorWhen`);
  }
}
