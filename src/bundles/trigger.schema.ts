import { z } from 'zod';
import { checkCall } from '../connections/caller.js';
import { word } from '../platform/api/validation.js';
import type { FieldCheck } from '../requests/field-check.js';
import { expressionSchema, optional, requestSchema } from '../requests/request.schema.js';

const filter = optional(expressionSchema);

export const seenSchema = word(['keep', 'reset']).describe('What an edit does with the ids seen so far');

const webhookTrigger = z
  .strictObject({ type: z.literal('webhook'), filter, eventId: optional(expressionSchema) })
  .meta({ id: 'WebhookTrigger' });
export type WebhookTrigger = z.output<typeof webhookTrigger>;

const apiTrigger = z
  .strictObject({
    type: z.literal('api'),
    filter,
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

export const triggerSchema = z.discriminatedUnion('type', [webhookTrigger, apiTrigger]).meta({ id: 'Trigger' });
export type Trigger = z.output<typeof triggerSchema>;

export function checkTrigger(trigger: Trigger, check: FieldCheck): void {
  check.expression('filter', trigger.filter);
  if (trigger.type === 'webhook') check.expression('eventId', trigger.eventId);
  if (trigger.type === 'api') {
    checkCall(check, 'request', trigger.request);
    check.expression('items', trigger.items);
    check.expression('id', trigger.id);
  }
}
