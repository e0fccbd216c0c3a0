import { unescape } from 'node:querystring';
import { invalidFields } from '../platform/api/problem.js';
import { MASK } from '../platform/secrets/embedded.js';
import { FieldCheck } from '../requests/field-check.js';
import { isHttpUrl } from '../requests/url.js';
import type { ConnectionKind } from './connection.entity.js';
import type { ConnectionSettings } from './connection.schemas.js';
import { hasPlaceholderInPath, PLACEHOLDER, splitSecret } from './path-secret.js';
import { readAddresses } from './smtp/addresses.js';

export const kindOf = (baseUrl: string): ConnectionKind => (/^smtps?:\/\//i.test(baseUrl) ? 'smtp' : 'http');

/** Moves a secret that was pasted as part of `baseUrl` into `auth`. */
export function tidied(settings: ConnectionSettings): ConnectionSettings {
  const { baseUrl, auth } = settings;
  if (kindOf(baseUrl) === 'smtp') {
    const url = URL.parse(baseUrl);
    if (!url?.password) return settings;
    const login = { type: 'basic', username: unescape(url.username), password: unescape(url.password) } as const;
    url.username = url.password = '';
    return { ...settings, baseUrl: url.href, auth: login };
  }
  if (auth.type !== 'none' && auth.type !== 'path') return settings;
  const split = splitSecret(baseUrl, auth.type === 'path' ? auth.value : undefined);
  return split ? { ...settings, baseUrl: split.baseUrl, auth: { type: 'path', value: split.value } } : settings;
}

function checkHttp({ baseUrl, auth, check: request, from }: ConnectionSettings, check: FieldCheck): void {
  if (!isHttpUrl(baseUrl))
    check.fail('baseUrl', 'must be a valid URL that starts with http://, https://, smtp:// or smtps://');
  else if (auth.type === 'path' && !hasPlaceholderInPath(baseUrl))
    check.fail('baseUrl', `must have ${PLACEHOLDER} in its path, where the secret goes`);
  else if (auth.type !== 'path' && baseUrl.includes(PLACEHOLDER))
    check.fail('auth.type', `must be "path", since baseUrl has ${PLACEHOLDER}`);
  if (auth.type === 'oauth2' && auth.grant === 'authorization_code' && !auth.authorizeUrl)
    check.fail('auth.authorizeUrl', 'is required for the authorization_code grant');
  if (auth.type === 'oauth2' && auth.grant === 'client_credentials' && !auth.clientSecret)
    check.fail('auth.clientSecret', 'is required for the client_credentials grant');
  if (from) check.fail('from', 'is only for an SMTP connection');
  if (request) check.request('check', request, true);
  if (request?.connectionId) check.fail('check.connectionId', 'a check always uses its own connection');
}

function checkSmtp({ baseUrl, auth, check: request, from }: ConnectionSettings, check: FieldCheck): void {
  const url = URL.parse(baseUrl);
  if (!url?.hostname || url.username || url.search || url.pathname.length > 1)
    check.fail('baseUrl', 'must be a host and port, as in smtp://mail.example.com:587; the login belongs in auth');
  if (auth.type !== 'basic' && auth.type !== 'none') check.fail('auth.type', 'must be "basic" or "none" for SMTP');
  if (auth.type === 'basic' && !(auth.username && auth.password))
    check.fail('auth', 'needs both a username and a password');
  if (request) check.fail('check', 'an SMTP connection is checked by signing in, and takes no request');
  if (readAddresses(from ?? '')?.length !== 1)
    check.fail('from', 'must be one e-mail address, as in Shop <shop@example.com>');
}

/** Throws a 400 that names each bad field. */
export function validate(settings: ConnectionSettings): void {
  const check = new FieldCheck();
  (kindOf(settings.baseUrl) === 'smtp' ? checkSmtp : checkHttp)(settings, check);
  for (const [field, value] of Object.entries(settings.auth))
    if (value === MASK) check.fail(`auth.${field}`, 'type the value itself');
  if (check.findings.errors.length > 0) throw invalidFields(check.findings.errors);
}
