import { z } from 'zod';
import { Settings } from '../platform/config/settings.js';
import type { Json } from '../platform/json/json.js';
import { Expressions } from '../requests/expressions/expressions.js';
import { ConfigError } from '../requests/failure.js';
import type { FieldCheck } from '../requests/field-check.js';
import { expressionSchema } from '../requests/request.schema.js';
import {
  IsStepKind,
  stepFields,
  stepSchema,
  type Pass,
  type StepContext,
  type StepKind,
  type StepList,
  type StepResult,
} from './step-kind.js';

const schema = z
  .strictObject({ ...stepFields, type: z.literal('forEach'), items: expressionSchema, steps: z.array(stepSchema) })
  .meta({ id: 'ForEachStep' });
type Step = z.output<typeof schema>;

@IsStepKind(schema)
export class ForEachStep implements StepKind<Step> {
  readonly isLoop = true;

  constructor(
    private readonly expressions: Expressions,
    private readonly settings: Settings,
  ) {}

  check(step: Step, check: FieldCheck): void {
    check.expression('items', step.items);
  }

  /** The items are recorded, so a resend goes on through the same list. */
  async run(step: Step, { scope }: StepContext): Promise<StepResult> {
    const list = await this.expressions.list(step.items, scope, 'items');
    if (!Array.isArray(list) && list.found === undefined) throw new ConfigError('items', 'finds nothing to go through');
    // A path over a list of one gives the value itself.
    const items = Array.isArray(list) ? list : [list.found as Json];
    const { MAX_LOOP_ITEMS } = this.settings.env;
    if (items.length > MAX_LOOP_ITEMS) {
      throw new ConfigError('items', `has ${items.length} items, and the limit is ${MAX_LOOP_ITEMS} (MAX_LOOP_ITEMS)`);
    }
    return { output: items };
  }

  lists({ steps }: Step): StepList[] {
    return [{ field: 'steps', label: '*', steps }];
  }

  passes({ steps }: Step, items: Json[]): Pass[] {
    return items.map((item) => ({ steps, item }));
  }
}
