import { z } from 'zod';
import type { FieldCheck } from '../../requests/field-check.js';
import { expressionSchema, optional } from '../../requests/request.schema.js';

export const webhookTrigger = z
  .strictObject({ type: z.literal('webhook'), filter: optional(expressionSchema), eventId: optional(expressionSchema) })
  .meta({ id: 'WebhookTrigger' });
export type WebhookTrigger = z.output<typeof webhookTrigger>;

export function checkWebhookTrigger(trigger: WebhookTrigger, check: FieldCheck): void {
  check.expression('eventId', trigger.eventId);
}
