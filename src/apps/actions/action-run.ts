import { HttpPages } from '../../catalog/http-pages.js';
import type { StepContext } from '../../catalog/step-context.js';
import { done, failed, type Done, type Failed } from '../../catalog/step-result.js';
import type { Expressions } from '../../expressions/expressions.js';
import { ANSWER_NAMES } from '../../expressions/names.js';
import type { Scope } from '../../expressions/scope.js';
import type { Settings } from '../../platform/config/settings.js';
import { ConfigError, toFailure } from '../../platform/failure.js';
import type { Json, JsonObject } from '../../platform/json/json.js';
import type { PageParser } from '../../requests/paging/page-parser.js';
import { firstPosition, scopeAt, urlAt } from '../../requests/paging/paging.rules.js';
import type { Answer } from '../../requests/request.schema.js';
import type { AppSession } from '../connections/app-session.js';
import type { ActionRequest } from '../manifest/action.schema.js';
import { asMessage } from '../manifest/texts.js';
import { pagingOf } from './request-spec.js';

/** An action whose input has been read. */
export interface Plan {
  session: AppSession;
  /** Tells its recorded requests from those of an action that the step had before an edit. */
  name: string;
  requests: ActionRequest[];
  result?: string;
  lock?: string;
  /** What its expressions see, beside `connection` and `requests`. */
  data: JsonObject;
  /** What its requests are called in an error. */
  field: string;
}

export interface RunServices {
  expressions: Expressions;
  parser: PageParser;
  settings: Settings;
}

/** One attempt of an action: it sends the next of its requests, and gives the step's body after the last. */
export class ActionRun {
  private readonly answers = new Map<ActionRequest, Answer>();

  constructor(
    private readonly plan: Plan,
    private readonly context: StepContext,
    private readonly services: RunServices,
  ) {
    for (const request of plan.requests) {
      const answer = context.parts.find(({ part }) => part === this.partOf(request))?.response;
      if (answer) this.answers.set(request, answer);
    }
  }

  async run(): Promise<Done | Failed> {
    const request = await this.next();
    if (!request) return done(await this.result());
    const sent = (await this.refusal(request)) ?? (await this.send(request));
    if (sent.status === 'failed') return sent;
    this.answers.set(request, sent.response as Answer);
    try {
      if (!(await this.next())) return this.plan.result ? { ...sent, output: await this.result() } : sent;
    } catch (error) {
      // The request has been carried out, and is recorded so. The next attempt meets this error again.
      if (!(error instanceof ConfigError)) throw error;
    }
    return { ...sent, part: this.partOf(request) };
  }

  /** Shows the next request alone, since those after it depend on its answer. */
  async preview(): Promise<Done | Failed> {
    const request = await this.next();
    if (!request) return done(await this.result());
    const refusal = await this.refusal(request);
    if (refusal) return refusal;
    const outgoing = { request: this.plan.session.spec(request), field: this.plan.field, scope: this.scope() };
    const paging = pagingOf(request.paging);
    if (!paging) return this.context.http.preview(outgoing);
    const position = firstPosition(paging);
    const changeUrl = (built: URL): URL => urlAt(paging, position, built);
    return this.context.http.preview({ ...outgoing, scope: scopeAt(position, outgoing.scope), changeUrl });
  }

  private partOf({ key = '' }: ActionRequest): string {
    return `${this.plan.name} ${key}`;
  }

  private scope(more?: JsonObject): Scope {
    const requests: JsonObject = {};
    for (const [{ key }, answer] of this.answers) if (key) requests[key] = answer;
    return this.plan.session.scope(this.context.scope, { ...this.plan.data, requests, ...more });
  }

  private async next(): Promise<ActionRequest | undefined> {
    const { requests, field } = this.plan;
    for (const request of requests.slice(requests.findLastIndex((each) => this.answers.has(each)) + 1)) {
      if (!request.when || (await this.services.expressions.test(request.when, this.scope(), `${field}.when`)))
        return request;
    }
    return undefined;
  }

  private async refusal({ refuse = [] }: ActionRequest): Promise<Failed | undefined> {
    for (const { when, message } of refuse) {
      const holds = await this.services.expressions.test(when, this.scope(), `${this.plan.field}.refuse`);
      if (holds) return failed(toFailure('config', asMessage(message)));
    }
    return undefined;
  }

  private async send(request: ActionRequest): Promise<Done | Failed> {
    const { expressions, parser, settings } = this.services;
    const { session, field } = this.plan;
    const { http } = this.context;
    const scope = this.scope();
    const spec = session.spec(request);
    if (!request.items && !request.paging) return http.send({ request: spec, field, scope });
    const limit = request.limit ? Number(await expressions.evaluate(request.limit, scope, `${field}.limit`)) : NaN;
    const list = { request: spec, items: request.items ?? 'body', paging: pagingOf(request.paging) };
    return new HttpPages(list, { http, scope }, parser, settings.env).readAll(limit > 0 ? limit : Infinity);
  }

  private async result(): Promise<Json> {
    const { result, field } = this.plan;
    const last = [...this.answers.values()].at(-1);
    if (!result) return last?.body ?? null;
    const scope = { ...this.scope(last), unsetNames: ANSWER_NAMES };
    return (await this.services.expressions.evaluate(result, scope, `${field}.result`)) ?? null;
  }
}
