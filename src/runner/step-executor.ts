import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { servicesOf, type Needs, type ServicesOf } from '../catalog/kind.js';
import type { OutgoingRequest, StepContext } from '../catalog/step-context.js';
import { STEP_KINDS, type Step, type StepKind } from '../catalog/step-kind.js';
import { resultOf, type Done, type Failed, type StepResult } from '../catalog/step-result.js';
import { Caller, type CallContext } from '../connections/caller.js';
import { MailCaller } from '../connections/smtp/mail-caller.js';
import { Expressions } from '../expressions/expressions.js';
import type { Json } from '../platform/json/json.js';
import { Vault } from '../platform/secrets/vault.js';
import { type BuiltRequest } from '../requests/request-builder.js';
import { withIdempotencyKey } from '../requests/request-sender.js';

/** What an execution or a trial provides for one attempt. The step sees none of it but the scope. */
export type AttemptSetting = Omit<CallContext, 'field' | 'adjust'> &
  Pick<StepContext, 'bundleId' | 'commit'> &
  Partial<Pick<StepContext, 'items' | 'parts' | 'mayLookUp'>>;

/** Calls a step's kind, with its context and its services. Each method may throw a `ConfigError`. */
@Injectable()
export class StepExecutor {
  private readonly services = new Map<StepKind, ServicesOf<Needs>>();

  constructor(
    private readonly modules: ModuleRef,
    private readonly expressions: Expressions,
    private readonly caller: Caller,
    private readonly mailCaller: MailCaller,
    private readonly vault: Vault,
  ) {}

  /** One attempt. If its result has a `part`, run the step again with that among the `parts`. */
  run(step: Step, setting: AttemptSetting): Promise<StepResult> {
    const kind = STEP_KINDS.of(step);
    return kind.run({ ...step }, this.contextOf(step, setting), this.servicesFor(kind));
  }

  /** Changes nothing, whatever the kind. */
  preview(step: Step, setting: AttemptSetting): Promise<StepResult> {
    const kind = STEP_KINDS.of(step);
    if (kind.effect.on === 'nothing') return this.run(step, setting);
    return kind.effect.preview({ ...step }, this.contextOf(step, setting), this.servicesFor(kind));
  }

  /** What the step makes of the result that an earlier version of it got, or undefined if its kind cannot tell. */
  async reuse(
    step: Step,
    recorded: { step: Step; result: Done | Failed },
    setting: AttemptSetting,
  ): Promise<StepResult | undefined> {
    const kind = STEP_KINDS.of(step);
    if (kind.effect.on === 'nothing') return undefined;
    const before = { ...recorded, step: { ...recorded.step } };
    return kind.effect.reuse?.({ ...step }, before, this.contextOf(step, setting), this.servicesFor(kind));
  }

  resume(step: Step, payload: Json | undefined, setting: AttemptSetting): Promise<StepResult> {
    const kind = STEP_KINDS.of(step);
    if (!kind.resume) throw new Error(`A ${kind.type} step takes no payload`);
    return kind.resume({ ...step }, payload, this.contextOf(step, setting), this.servicesFor(kind));
  }

  private servicesFor(kind: StepKind): ServicesOf<Needs> {
    const services = this.services.get(kind) ?? servicesOf(kind, this.modules);
    this.services.set(kind, services);
    return services;
  }

  private contextOf(step: Step, setting: AttemptSetting): StepContext {
    const { workspaceId, bundleId, executionId, scope, redactor, commit } = setting;
    const { expressions, caller, mailCaller } = this;
    const callContext = ({ field, scope: own = scope, changeUrl, isFollowUp }: OutgoingRequest): CallContext => {
      const adjust = (built: BuiltRequest): BuiltRequest =>
        withIdempotencyKey(changeUrl ? { ...built, url: changeUrl(built.url) } : built, scope);
      const context = { field, adjust, ...setting };
      context.scope = own;
      if (isFollowUp) context.executionId = undefined;
      return context;
    };
    return {
      workspaceId,
      bundleId,
      executionId,
      stepKey: step.key,
      items: setting.items ?? [],
      parts: setting.parts ?? [],
      mayLookUp: setting.mayLookUp ?? false,
      scope,
      evaluate: (expression, field) => expressions.evaluate(expression, scope, field),
      test: (expression, field) => expressions.test(expression, scope, field),
      render: (template, field) => expressions.render(template, scope, field),
      http: {
        send: (outgoing) => caller.call(outgoing.request, callContext(outgoing)).then(resultOf),
        preview: async (outgoing) => resultOf(await caller.preview(outgoing.request, callContext(outgoing))) as Done,
      },
      mail: {
        send: (outgoing) => mailCaller.send(outgoing, setting).then(resultOf),
        preview: async (outgoing) => resultOf(await mailCaller.preview(outgoing, setting)) as Done,
      },
      protect: (value) => this.vault.store(value, redactor),
      reveal: (stored) => this.vault.load<Json>(stored, redactor),
      commit,
    };
  }
}
