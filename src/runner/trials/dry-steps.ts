import { Injectable } from '@nestjs/common';
import { STEP_KINDS, type Step } from '../../catalog/step-kind.js';
import { failed, type Done, type Failed, type StepResult } from '../../catalog/step-result.js';
import { Expressions } from '../../expressions/expressions.js';
import type { Scope } from '../../expressions/scope.js';
import { ConfigError, configFailure } from '../../platform/failure.js';
import { isJsonObject, type Json, type JsonObject } from '../../platform/json/json.js';
import { outcomeOfError } from '../attempt.rules.js';
import { StepExecutor, type AttemptSetting } from '../step-executor.js';
import type { Position, Visited } from '../traversal.js';

/** Only a request's own code gives these a value. */
const REQUEST_NAMES = ['page', 'connection'];

/** A result as a traversal takes it. A suspension counts as over. */
export function visitedOf(result: StepResult, step: Step, { isShielded }: Position): Visited {
  const { response, output } = result;
  if (result.status === 'failed')
    return { response, output, error: result.error, outcome: outcomeOfError(step, isShielded) };
  return { response, output, outcome: result.status === 'done' && result.filtered ? 'filtered' : 'next' };
}

/** Works out what steps would do, and does none of it. A `ConfigError` becomes a failed result. */
@Injectable()
export class DrySteps {
  constructor(
    private readonly executor: StepExecutor,
    private readonly expressions: Expressions,
  ) {}

  async preview(step: Step, setting: AttemptSetting): Promise<StepResult> {
    try {
      return await this.executor.preview(step, setting);
    } catch (error) {
      return failed(configFailure(error));
    }
  }

  async reuse(
    step: Step,
    recorded: { step: Step; result: Done | Failed },
    setting: AttemptSetting,
  ): Promise<StepResult | undefined> {
    try {
      return await this.executor.reuse(step, recorded, setting);
    } catch (error) {
      return failed(configFailure(error));
    }
  }

  /** What a trigger's filter makes of the event in the scope. */
  async admit(filter: string | null, scope: Scope): Promise<Done | Failed> {
    try {
      return {
        status: 'done',
        filtered: filter ? !(await this.expressions.test(filter, scope, 'trigger.filter')) : false,
      };
    } catch (error) {
      return failed(configFailure(error));
    }
  }

  /**
   * The step's settings with their values filled in. They show what it hands over where a preview does not: in a step
   * that makes no request, or several.
   */
  async filledSettings(step: Step, given: Scope): Promise<JsonObject> {
    const scope = { ...given, unsetNames: [...(given.unsetNames ?? []), ...REQUEST_NAMES] };
    const filled: JsonObject = {};
    for (const [name, { spec }] of Object.entries(STEP_KINDS.of(step).fields)) {
      const value = (step as unknown as JsonObject)[name] ?? null;
      if (value === null) continue;
      const isBare = spec.type === 'expression' && !spec.sees;
      filled[name] = isBare
        ? await orSource(value, this.expressions.evaluate(value as string, scope, name))
        : await this.fill(value, scope, name);
    }
    return filled;
  }

  /** Fills each text by itself, so that one which fails does not hide the others. */
  private async fill(value: Json, scope: Scope, field: string): Promise<Json> {
    if (typeof value === 'string') return orSource(value, this.expressions.render(value, scope, field));
    if (typeof value !== 'object' || value === null) return value;
    const entries: [string, Json][] = [];
    for (const [key, inner] of Object.entries(value))
      entries.push([key, await this.fill(inner, scope, `${field}.${key}`)]);
    return isJsonObject(value) ? Object.fromEntries(entries) : entries.map(([, inner]) => inner);
  }
}

async function orSource(source: Json, value: Promise<Json | undefined>): Promise<Json> {
  try {
    return (await value) ?? null;
  } catch (error) {
    if (error instanceof ConfigError) return source;
    throw error;
  }
}
