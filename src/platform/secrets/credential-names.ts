const CREDENTIAL =
  /(authorization|cookies?|token|apikey|accesskey|privatekey|subscriptionkey|authkey|passphrase|pwd)$|secret(?!ar)|passw(or)?d/;

/** Names too common in data to be credentials anywhere but in a query string. */
const QUERY_CREDENTIALS = new Set(['key', 'auth', 'sig']);

const verdicts = new Map<string, boolean>();
const REMEMBERED_NAMES = 5000;

/** Whether a header or field of this name holds a credential, however it is cased or separated. */
export function isCredentialName(name: string): boolean {
  if (name.length > 100) return false;
  let verdict = verdicts.get(name);
  if (verdict === undefined) {
    if (verdicts.size >= REMEMBERED_NAMES) verdicts.clear();
    verdict = CREDENTIAL.test(name.toLowerCase().replace(/[^a-z]/g, ''));
    verdicts.set(name, verdict);
  }
  return verdict;
}

export function isCredentialParameter(name: string): boolean {
  return isCredentialName(name) || QUERY_CREDENTIALS.has(name.toLowerCase());
}
