import { remembered } from '../remembered.js';

/** Tested against a name's letters, in lower case. */
const CREDENTIAL = new RegExp(
  [
    '(authorization|cookies?|token|jwt|passphrase|passcode|pwd)$',
    '(api|access|private|subscription|auth|app|application|master|functions|license|signing|encryption)key$',
    'secret(?!ar)',
    'passw(or)?d',
    // Not every word that ends so: a bypass, a boarding pass, a pre-auth.
    '^(x|user|login|admin|auth|api|db|ftp|smtp|mail)?pass$',
    '^(x.*|basic|api)auth(entication)?$',
  ].join('|'),
);

/** Names too common in data to be credentials anywhere but in a query string or a header. */
const PARAMETER_CREDENTIALS = new Set(['key', 'auth', 'authentication', 'sig']);

/** Services make up their own names for the header that holds a key, such as `X-Shop-Key`. */
const HEADER_CREDENTIAL = /(key|session([-_]?id)?)$/i;
/** These keys say what a request is about, and not who sends it. */
const ORDINARY_HEADER =
  /(idempoten(cy|ce)|dedup(lication)?|request|event|routing|partition|cache|surrogate|object|project|issue|public|websocket)[-_]?key$/i;

const LONGEST_NAME = 100;

/** Whether a header or field of this name holds a credential, however it is cased or separated. */
export const isCredentialName = remembered(
  (name) => name.length <= LONGEST_NAME && CREDENTIAL.test(name.toLowerCase().replace(/[^a-z]/g, '')),
);

export function isCredentialParameter(name: string): boolean {
  return isCredentialName(name) || PARAMETER_CREDENTIALS.has(name.toLowerCase());
}

export const isCredentialHeader = remembered(
  (name) => isCredentialParameter(name) || (HEADER_CREDENTIAL.test(name) && !ORDINARY_HEADER.test(name)),
);

/** Whether the field `key` of the object under `parentKey` holds a credential. */
export function isCredentialField(key: string | number | undefined, parentKey: string | number | undefined): boolean {
  if (typeof key !== 'string') return false;
  if (parentKey === 'headers') return isCredentialHeader(key);
  return parentKey === 'query' ? isCredentialParameter(key) : isCredentialName(key);
}
