import { z } from 'zod';
import { MASK } from '../platform/secrets/embedded.js';
import { headerNameSchema } from '../requests/request.schema.js';
import { secretSchema as secret } from './auth-fields.js';
import { oauthSchema } from './oauth/oauth.schema.js';
import { pathSpellings } from './path-secret.js';

const username = z
  .string()
  .trim()
  .regex(/^[^:]*$/, 'must not hold a colon; what follows it belongs in password');
/** Spaces may be part of a password, and a pasted line break is not. */
const password = z.string().overwrite((text) => text.replace(/\r?\n$/, ''));

export const authSchema = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('none') }),
    z.strictObject({ type: z.literal('bearer'), token: secret }),
    z.strictObject({ type: z.literal('basic'), username, password }),
    z.strictObject({ type: z.literal('header'), name: headerNameSchema, value: secret }),
    z.strictObject({ type: z.literal('query'), name: z.string().trim().min(1), value: secret }),
    z.strictObject({ type: z.literal('path'), value: secret.min(4, 'must have at least 4 characters') }),
    oauthSchema,
  ])
  .meta({ id: 'Auth' });
export type Auth = z.output<typeof authSchema>;

/** What an `auth` adds to a request, and the spellings in which a partner might echo it. */
export interface Proof {
  headers?: Record<string, string>;
  query?: Record<string, string>;
  secrets: string[];
}

/** Some services take the API key as the user name, with an empty or a dummy password. */
function usernameIsKey({ username, password }: { username: string; password: string }): boolean {
  return password.length <= 1 || /^[\w-]{24,}$/.test(username);
}

export function proofOf(auth: Auth): Proof {
  switch (auth.type) {
    case 'none':
      return { secrets: [] };
    case 'bearer': {
      const token = auth.token.replace(/^bearer +/i, '');
      return { headers: { authorization: `Bearer ${token}` }, secrets: [token] };
    }
    case 'basic': {
      const pair = Buffer.from(`${auth.username}:${auth.password}`).toString('base64');
      const secrets = [pair, auth.password, ...(usernameIsKey(auth) ? [auth.username] : [])];
      return { headers: { authorization: `Basic ${pair}` }, secrets };
    }
    case 'header':
      return {
        headers: { [auth.name.toLowerCase()]: auth.value },
        secrets: [auth.value, auth.value.replace(/^\w+ /, '')],
      };
    case 'query':
      return { query: { [auth.name]: auth.value }, secrets: [auth.value] };
    case 'path':
      return { secrets: pathSpellings(auth.value) };
    case 'oauth2':
      return { secrets: auth.clientSecret ? [auth.clientSecret] : [] };
  }
}

/** Masks every secret, also one that reads like a template or whose field's name does not give it away. */
export function maskAuth(auth: Auth): Auth {
  if ('value' in auth) return { ...auth, value: MASK };
  if (auth.type === 'bearer') return { ...auth, token: MASK };
  if (auth.type === 'oauth2') return { ...auth, clientSecret: auth.clientSecret && MASK };
  if (auth.type === 'none') return auth;
  return { ...auth, username: usernameIsKey(auth) ? MASK : auth.username, password: auth.password && MASK };
}
