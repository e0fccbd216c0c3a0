import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import type { EndpointSettings } from './endpoint.entity.js';

export function generateSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

/** The headers of a call, signed as Standard Webhooks specifies, once with each secret that is still valid. */
export function signedHeaders(settings: EndpointSettings, id: string, body: string, now: Date): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const secrets = [settings, ...settings.retired.filter(({ until }) => until > now.getTime())];
  const signatures = secrets.map(({ secret }) => new Webhook(secret).sign(id, now, body));
  return {
    'content-type': 'application/json',
    ...Object.fromEntries(Object.entries(settings.headers).map(([name, value]) => [name.toLowerCase(), value])),
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': signatures.join(' '),
  };
}
