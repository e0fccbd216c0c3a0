import { Injectable } from '@nestjs/common';
import type { StepContext } from '../../catalog/step-context.js';
import type { Done, Failed } from '../../catalog/step-result.js';
import { Expressions } from '../../expressions/expressions.js';
import { asText } from '../../expressions/text.js';
import { RecordLocks } from '../../journal/record-locks.js';
import { Settings } from '../../platform/config/settings.js';
import type { Write } from '../../platform/database/write.js';
import { ConfigError } from '../../platform/failure.js';
import type { JsonObject } from '../../platform/json/json.js';
import { PageParser } from '../../requests/paging/page-parser.js';
import { AppConnections } from '../connections/app-connections.js';
import { Inputs } from '../inputs/inputs.js';
import { ANY_REQUEST, requestsOf } from '../manifest/action.schema.js';
import { Apps, noSuchPart } from '../registry/apps.js';
import { ActionRun, type Plan } from './action-run.js';
import { anyRequestOf } from './any-request.js';
import { DynamicFields, dynamicValuesIn, FieldsNotRead } from './dynamic-fields.js';
import { operationRequest } from './operation.js';

export interface ActionStep {
  app: string;
  action: string;
  connectionId: string | null;
  input: JsonObject;
}

type Purpose = 'run' | 'preview';

/** Turns an action step into the requests that its manifest gives. */
@Injectable()
export class Actions {
  constructor(
    private readonly apps: Apps,
    private readonly connections: AppConnections,
    private readonly inputs: Inputs,
    private readonly dynamicFields: DynamicFields,
    private readonly locks: RecordLocks,
    private readonly expressions: Expressions,
    private readonly parser: PageParser,
    private readonly settings: Settings,
  ) {}

  /** One attempt. Throws a `ConfigError`. */
  async run(step: ActionStep, context: StepContext): Promise<Done | Failed> {
    // After its first request an attempt waits for the rate limit in place, or it would read the fields again.
    let hasSent = false;
    const send: StepContext['http']['send'] = (outgoing) => {
      const isFollowUp = hasSent || outgoing.isFollowUp;
      hasSent = true;
      return context.http.send({ ...outgoing, isFollowUp });
    };
    return this.perform(step, { ...context, http: { ...context.http, send } }, 'run');
  }

  /** Sends nothing, but for reading the account's dynamic fields where the context allows. Throws a `ConfigError`. */
  preview(step: ActionStep, context: StepContext): Promise<Done | Failed> {
    return this.perform(step, context, 'preview');
  }

  private async perform(step: ActionStep, context: StepContext, purpose: Purpose): Promise<Done | Failed> {
    const { expressions, parser, settings } = this;
    try {
      const plan = await this.plan(step, context, purpose);
      if (!plan) return { status: 'done' };
      const action = new ActionRun(plan, context, { expressions, parser, settings });
      if (purpose === 'preview') return await action.preview();
      const unlock = await this.lock(step, plan, context);
      const result = await action.run();
      return unlock && result.status === 'done' && result.part === undefined ? { ...result, write: unlock } : result;
    } catch (error) {
      if (error instanceof FieldsNotRead) return error.result;
      throw error;
    }
  }

  /** Two executions that both looked a new record up before either had created it would each create it. */
  private async lock(
    step: ActionStep,
    { lock, session, data }: Plan,
    context: StepContext,
  ): Promise<Write | undefined> {
    const { executionId, workspaceId, scope } = context;
    if (!lock || !executionId) return undefined;
    const given = await this.expressions.evaluate(lock, session.scope(scope, data), 'lock');
    const names = [given]
      .flat()
      .map((value) => asText(value).trim().toLowerCase())
      .filter(Boolean);
    if (names.length === 0) return undefined;
    return this.locks.take(executionId, [workspaceId, step.app, step.connectionId, step.action].join(' '), names);
  }

  /** Null for a preview whose request cannot be known without asking the service. */
  private async plan(step: ActionStep, context: StepContext, purpose: Purpose): Promise<Plan | null> {
    const { workspaceId, scope } = context;
    const app = await this.apps.require(workspaceId, step.app);
    const action = await app.action(step.action);
    if (!action) throw new ConfigError('action', noSuchPart(app, 'action', step.action));
    const session = await this.connections.open(workspaceId, app, step.connectionId);
    const name = `${app.id} ${step.action}`;
    if (step.action === ANY_REQUEST) {
      return { session, name, requests: [anyRequestOf(step.input, session.baseUrl)], data: scope.data, field: 'input' };
    }

    const input = await this.inputs.read(app, action, step.input, scope);
    const dynamic = await dynamicValuesIn(app, input, action.input);
    if (dynamic.length > 0 && purpose === 'preview' && !context.mayLookUp) return null;
    const isTest = purpose === 'run' && !context.executionId;
    for (const values of dynamic) await this.dynamicFields.convert(values, { input, session, context, isTest });

    const plan = { session, name, result: action.result, lock: action.lock, field: 'request' };
    if (!action.operation) return { ...plan, requests: requestsOf(action), data: { input } };
    const { request, data } = operationRequest(action.operation, input);
    return { ...plan, requests: [request], data: { input, ...data } };
  }
}
