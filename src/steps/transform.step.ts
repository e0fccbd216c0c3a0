import { z } from 'zod';
import { Expressions } from '../requests/expressions/expressions.js';
import type { FieldCheck } from '../requests/field-check.js';
import { expressionSchema } from '../requests/request.schema.js';
import { IsStepKind, stepFields, type StepContext, type StepKind, type StepResult } from './step-kind.js';

const schema = z
  .strictObject({ ...stepFields, type: z.literal('transform'), value: expressionSchema })
  .meta({ id: 'TransformStep' });
type Step = z.output<typeof schema>;

@IsStepKind(schema)
export class TransformStep implements StepKind<Step> {
  constructor(private readonly expressions: Expressions) {}

  check(step: Step, check: FieldCheck): void {
    check.expression('value', step.value);
  }

  async run(step: Step, { scope }: StepContext): Promise<StepResult> {
    return { output: await this.expressions.evaluate(step.value, scope, 'value') };
  }
}
