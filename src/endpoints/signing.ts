import { createHmac, randomBytes } from 'node:crypto';
import type { EndpointSettings } from './endpoint.entity.js';

const PREFIX = 'whsec_';

export function generateSecret(): string {
  return PREFIX + randomBytes(32).toString('base64');
}

/** The headers of a call, signed as Standard Webhooks specifies, once with each secret that is still valid. */
export function signedHeaders(settings: EndpointSettings, id: string, body: string, now: Date): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const secrets = [settings, ...settings.retired.filter(({ until }) => until > now.getTime())];
  const signatures = secrets.map(({ secret }) => {
    const hmac = createHmac('sha256', Buffer.from(secret.slice(PREFIX.length), 'base64'));
    return `v1,${hmac.update(`${id}.${timestamp}.${body}`).digest('base64')}`;
  });
  return {
    'content-type': 'application/json',
    ...Object.fromEntries(Object.entries(settings.headers).map(([name, value]) => [name.toLowerCase(), value])),
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': signatures.join(' '),
  };
}
