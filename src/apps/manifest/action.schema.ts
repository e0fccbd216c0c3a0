import { z } from 'zod';
import { expressionSchema, requestSchema } from '../../requests/request.schema.js';
import {
  appRequestSchema,
  identifierSchema,
  pagingSchema,
  partHeadSchema,
  requestSettingsSchema,
  textSchema,
} from './parts.schema.js';

const actionRequestSchema = appRequestSchema
  .extend({
    key: identifierSchema.optional().describe('Later requests and the result read its answer as requests.<key>'),
    when: expressionSchema.optional().describe('It is passed over unless this holds'),
    refuse: z
      .array(z.strictObject({ when: expressionSchema, message: textSchema }))
      .optional()
      .describe('The first that holds is a config error, and the request is not sent'),
    items: expressionSchema.optional().describe('The list in an answer; its body is then the items of all pages'),
    paging: pagingSchema.optional(),
    limit: expressionSchema.optional().describe('Gives the most items to read'),
  })
  .meta({ id: 'AppActionRequest' });
export type ActionRequest = z.output<typeof actionRequestSchema>;

const styleSchema = z.strictObject({
  style: z
    .enum([
      'simple',
      'label',
      'matrix',
      'form',
      'spaceDelimited',
      'pipeDelimited',
      'tabDelimited',
      'deepObject',
      'json',
    ])
    .optional(),
  explode: z.boolean().optional(),
  allowReserved: z.boolean().optional(),
});
export type ParameterStyle = z.output<typeof styleSchema>;

const stylesSchema = z.record(z.string(), styleSchema).optional();

/** An operation as OpenAPI describes one. Its action's input is `{path, query, headers, cookies, body}`. */
const operationSchema = requestSettingsSchema.extend({
  method: requestSchema.shape.method.unwrap(),
  path: z.string().regex(/^\//).describe('With {name} for each of input.path'),
  base: appRequestSchema.shape.base,
  styles: z
    .strictObject({ path: stylesSchema, query: stylesSchema, headers: stylesSchema, body: stylesSchema })
    .optional()
    .describe("Of the parameters and form fields that do not have OpenAPI's default"),
  body: z.enum(['json', 'form', 'multipart', 'file', 'text']).optional().describe('How input.body is sent'),
  contentType: z.string().optional().describe("The body's media type, if that is not the usual one"),
});
export type Operation = z.output<typeof operationSchema>;

export const actionSchema = partHeadSchema
  .extend({
    request: actionRequestSchema.optional(),
    requests: z.array(actionRequestSchema).min(1).max(20).optional().describe('Sent in turn, each as its own attempt'),
    operation: operationSchema.optional(),
    lock: expressionSchema
      .optional()
      .describe('Gives the values by which it looks a record up. Executions that share one run the action in turn'),
    result: expressionSchema.optional().describe("Gives the step's body; by default that is the last answer's"),
    list: z
      .strictObject({ items: expressionSchema, id: expressionSchema.optional(), paging: pagingSchema.optional() })
      .optional()
      .describe('Where its answer holds a list, by which it can be polled as an event'),
  })
  .meta({ id: 'AppAction' });
export type Action = z.output<typeof actionSchema>;

/** The action that every app with a base URL has. */
export const ANY_REQUEST = 'anyRequest';

export const requestsOf = ({ request, requests }: Action): ActionRequest[] => requests ?? (request ? [request] : []);
