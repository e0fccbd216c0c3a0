import { z } from 'zod';
import { checkCall } from '../../connections/caller.js';
import { word } from '../../platform/api/validation.js';
import type { FieldCheck } from '../../requests/field-check.js';
import { expressionSchema, optional, requestSchema } from '../../requests/request.schema.js';

export const seenSchema = word(['keep', 'reset']).describe('What an edit does with the ids seen so far');

export const apiTrigger = z
  .strictObject({
    type: z.literal('api'),
    filter: optional(expressionSchema),
    intervalSeconds: z
      .int()
      .min(1)
      .max(31 * 86_400)
      .default(300),
    request: requestSchema,
    items: expressionSchema.default('body'),
    id: expressionSchema.default('item.id'),
    firstPoll: word(['remember', 'run']).default('remember'),
    seen: seenSchema.optional(),
  })
  .meta({ id: 'ApiTrigger' });
export type ApiTrigger = z.output<typeof apiTrigger>;

export function checkApiTrigger(trigger: ApiTrigger, check: FieldCheck): void {
  checkCall(check, 'request', trigger.request);
  check.expression('items', trigger.items);
  check.expression('id', trigger.id);
}
