import { z } from 'zod';
import { Expressions } from '../requests/expressions/expressions.js';
import type { FieldCheck } from '../requests/field-check.js';
import { expressionSchema } from '../requests/request.schema.js';
import { IsStepKind, stepFields, type StepContext, type StepKind, type StepResult } from './step-kind.js';

const schema = z
  .strictObject({ ...stepFields, type: z.literal('filter'), when: expressionSchema })
  .meta({ id: 'FilterStep' });
type Step = z.output<typeof schema>;

@IsStepKind(schema)
export class FilterStep implements StepKind<Step> {
  constructor(private readonly expressions: Expressions) {}

  check(step: Step, check: FieldCheck): void {
    check.expression('when', step.when);
  }

  async run(step: Step, { scope }: StepContext): Promise<StepResult> {
    const passed = await this.expressions.test(step.when, scope, 'when');
    return { output: passed, filtered: !passed };
  }
}
