import { isCredentialName, isCredentialParameter } from './credential-names.js';

export const MASK = '********';

/** `lead` finds what comes before a secret and captures its name; `secret` is then tried at that very place. */
const FORMS: { sign: string; lead: RegExp; secret: RegExp; isSecret: (name: string) => boolean }[] = [
  { sign: '@', lead: /:\/\/([^\s/?#:]{0,200}):/g, secret: /[^\s/?#]{1,2000}(?=@)/y, isSecret: () => true },
  {
    sign: '=',
    lead: /(?:^|[?&;])([\w.%[\]-]{1,100})=/g,
    secret: /(?:\{\{.{0,500}?\}\}|[^\s&#;"'<>]+){1,50}/y,
    isSecret: (name) => isCredentialParameter(name.replace(/%5[BD]/gi, '')),
  },
  {
    sign: '":',
    lead: /"([\w.-]{1,100})":\s{0,9}"/g,
    secret: /(?:[^"\\]|\\.){1,5000}(?=")/y,
    isSecret: isCredentialName,
  },
  { sign: '</', lead: /<([\w.:-]{1,100})(?:\s[^<>]{0,300})?>/g, secret: /[^<]+(?=<\/)/y, isSecret: isCredentialName },
];

/** Rewrites the secrets inside a text: a URL's password, and credentials in query, JSON or XML notation. */
export function replaceEmbedded(text: string, replace: (secret: string, name: string) => string): string {
  let result = text;
  for (const { sign, lead, secret, isSecret } of FORMS) {
    if (!result.includes(sign)) continue;
    let [rewritten, copied] = ['', 0];
    for (const { 0: before, 1: name = '', index } of result.matchAll(lead)) {
      if (index < copied || !isSecret(name)) continue;
      const start = (secret.lastIndex = index + before.length);
      const found = secret.exec(result)?.[0];
      if (!found) continue;
      rewritten += result.slice(copied, start) + replace(found, name);
      copied = start + found.length;
    }
    result = rewritten + result.slice(copied);
  }
  return result;
}
