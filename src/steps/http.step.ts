import { z } from 'zod';
import { Caller, checkCall, type CallContext } from '../connections/caller.js';
import type { FieldCheck } from '../requests/field-check.js';
import { withIdempotencyKey } from '../requests/request-sender.js';
import { requestSchema } from '../requests/request.schema.js';
import { IsStepKind, stepFields, type StepContext, type StepKind, type StepResult } from './step-kind.js';

const schema = z
  .strictObject({ ...stepFields, type: z.literal('http'), request: requestSchema })
  .meta({ id: 'HttpStep' });
type Step = z.output<typeof schema>;

function callContext(context: StepContext): CallContext {
  return { ...context, field: 'request', adjust: (built) => withIdempotencyKey(built, context.scope) };
}

@IsStepKind(schema)
export class HttpStep implements StepKind<Step> {
  constructor(private readonly caller: Caller) {}

  check(step: Step, check: FieldCheck): void {
    checkCall(check, 'request', step.request);
  }

  run(step: Step, context: StepContext): Promise<StepResult> {
    return this.caller.call(step.request, callContext(context));
  }

  preview(step: Step, context: StepContext): Promise<StepResult> {
    return this.caller.preview(step.request, callContext(context));
  }
}
