import type { Schemas } from '../../api/client';

export type Connection = Schemas['Connection'];
export type Auth = Schemas['Auth'];
export type OAuth = Extract<Auth, { type: 'oauth2' }>;

export const AUTH_NAMES: Record<Auth['type'], string> = {
  none: 'No sign-in',
  bearer: 'Bearer token',
  basic: 'User name and password',
  header: 'Key in a header',
  query: 'Key in the query',
  path: 'Secret in the address',
  oauth2: 'OAuth 2',
};

export const BLANK_AUTH: Record<Auth['type'], Auth> = {
  none: { type: 'none' },
  bearer: { type: 'bearer', token: '' },
  basic: { type: 'basic', username: '', password: '' },
  header: { type: 'header', name: '', value: '' },
  query: { type: 'query', name: '', value: '' },
  path: { type: 'path', value: '' },
  oauth2: {
    type: 'oauth2',
    grant: 'authorization_code',
    tokenUrl: '',
    authorizeUrl: null,
    clientId: '',
    clientSecret: null,
    scope: null,
    clientAuth: 'basic',
    authorizeParams: null,
    tokenParams: null,
  },
};

export const isSmtp = (baseUrl: string): boolean => /^\s*smtps?:\/\//i.test(baseUrl);

export const awaitsConsent = ({ redirectUrl, authorized }: Connection): boolean => redirectUrl !== null && !authorized;
