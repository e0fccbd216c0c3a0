import { z } from 'zod';
import { word } from '../platform/api/validation.js';
import type { Json } from '../platform/json/json.js';
import { Expressions } from '../requests/expressions/expressions.js';
import type { FieldCheck } from '../requests/field-check.js';
import { expressionSchema, optional } from '../requests/request.schema.js';
import {
  IsStepKind,
  keySchema,
  stepFields,
  stepSchema,
  type Pass,
  type StepContext,
  type StepKind,
  type StepList,
  type StepResult,
} from './step-kind.js';

const pathSchema = z.strictObject({
  key: keySchema,
  when: optional(expressionSchema).describe('A path without it runs when no other matches'),
  steps: z.array(stepSchema),
});

const schema = z
  .strictObject({
    ...stepFields,
    type: z.literal('branch'),
    mode: word(['first', 'all']).default('first'),
    paths: z.array(pathSchema).min(1).max(100),
  })
  .meta({ id: 'BranchStep' });
type Step = z.output<typeof schema>;

@IsStepKind(schema)
export class BranchStep implements StepKind<Step> {
  constructor(private readonly expressions: Expressions) {}

  check({ paths }: Step, check: FieldCheck): void {
    paths.forEach(({ key, when }, at) => {
      const before = paths.slice(0, at);
      check.expression(`paths[${at}].when`, when);
      if (before.some((path) => path.key === key)) check.fail(`paths[${at}].key`, `another path has the key "${key}"`);
      if (!when && before.some((path) => !path.when))
        check.fail(`paths[${at}].when`, 'only one path may be without it');
    });
  }

  /** The choice is recorded, so a resend stays on the paths that the execution took. */
  async run({ mode, paths }: Step, { scope }: StepContext): Promise<StepResult> {
    const chosen: string[] = [];
    for (const [at, { key, when }] of paths.entries()) {
      if (when && (await this.expressions.test(when, scope, `paths[${at}].when`))) chosen.push(key);
      if (mode === 'first' && chosen.length > 0) break;
    }
    return { output: chosen.length > 0 ? chosen : paths.filter(({ when }) => !when).map(({ key }) => key) };
  }

  lists({ paths }: Step): StepList[] {
    return paths.map(({ key, steps }, at) => ({ field: `paths[${at}].steps`, label: key, steps }));
  }

  passes({ paths }: Step, chosen: Json[]): Pass[] {
    return paths.filter(({ key }) => chosen.includes(key));
  }
}
