import { z } from 'zod';
import { idSchema, nameSchema, timeView } from '../platform/api/validation.js';
import { failureView } from '../requests/failure.js';
import { optional, requestSchema } from '../requests/request.schema.js';
import { authSchema } from './auth.js';

const fields = {
  name: nameSchema,
  baseUrl: z.string().trim(),
  auth: authSchema,
  check: requestSchema.nullable(),
};

export const connectionSchema = z.strictObject({ ...fields, check: optional(requestSchema) });
export type ConnectionInput = z.output<typeof connectionSchema>;
export type ConnectionSettings = Omit<ConnectionInput, 'name'>;

export const connectionPatchSchema = z.strictObject(fields).partial();

export const connectionView = z
  .object({
    id: idSchema,
    ...fields,
    status: z.enum(['ok', 'error', 'unchecked']),
    error: failureView.nullable(),
    createdAt: timeView,
  })
  .meta({ id: 'Connection' });
export type ConnectionView = z.output<typeof connectionView>;
