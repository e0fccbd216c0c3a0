import { z } from 'zod';
import { word } from '../../platform/api/validation.js';
import { optional } from '../../requests/request.schema.js';
import { isHttpUrl } from '../../requests/url.js';
import { secretSchema } from '../auth-fields.js';

const OWN_PARAMETERS =
  /^(response_type|client_(id|secret)|redirect_uri|state|code(_challenge(_method)?|_verifier)?|grant_type|refresh_token)$/;

const url = z.string().trim().refine(isHttpUrl, 'must be a valid URL that starts with http:// or https://');

const parameters = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
  .superRefine((given, context) => {
    for (const name of Object.keys(given).filter((key) => OWN_PARAMETERS.test(key)))
      context.addIssue({ code: 'custom', path: [name], message: 'is a parameter that Sheaf sets itself' });
  });

/** A form sends a field that was left empty as "". */
const orBlank = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | null, unknown> =>
  z.preprocess((given) => (typeof given === 'string' && !given.trim() ? null : given), schema.nullable()).default(null);

export const oauthSchema = z.strictObject({
  type: z.literal('oauth2'),
  grant: word(['authorization_code', 'client_credentials']),
  tokenUrl: url,
  authorizeUrl: orBlank(url),
  clientId: secretSchema,
  clientSecret: orBlank(secretSchema),
  scope: orBlank(z.union([z.string().trim(), z.array(z.string().trim())])),
  clientAuth: word(['basic', 'body']).default('basic').describe('Where token requests carry the client id and secret'),
  authorizeParams: optional(parameters).describe('Added to the authorization URL, such as access_type'),
  tokenParams: optional(parameters).describe('Added to each token request, such as audience'),
});
export type OAuth = z.output<typeof oauthSchema>;

export const authorizationView = z.object({ url: z.string() });

export const callbackQuery = z.object({
  state: z.string(),
  code: z.string().optional(),
  error: z.string().optional(),
  error_description: z.string().optional(),
});
export type CallbackQuery = z.output<typeof callbackQuery>;
