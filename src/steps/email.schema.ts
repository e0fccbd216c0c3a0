import { z } from 'zod';
import { idSchema } from '../platform/api/validation.js';
import { optional, timeoutSchema } from '../requests/request.schema.js';
import { stepFields } from './step-kind.js';

const addresses = z.union([z.string(), z.array(z.string()).max(100)]).describe('A list, or addresses between commas');

export const emailStepSchema = z
  .strictObject({
    ...stepFields,
    type: z.literal('email'),
    connectionId: idSchema,
    to: addresses,
    cc: optional(addresses),
    bcc: optional(addresses),
    replyTo: optional(addresses),
    from: optional(z.string()).describe("Replaces the connection's sender"),
    subject: z.string(),
    text: optional(z.string()),
    html: optional(z.string()).describe('Values put into it are escaped'),
    timeoutMs: timeoutSchema,
  })
  .meta({ id: 'EmailStep' });
export type EmailSpec = z.output<typeof emailStepSchema>;
