import { isCredentialName, isCredentialParameter } from './credential-names.js';

export const MASK = '********';

/** Each pattern captures what comes before the secret, the secret's name, and the secret. */
const FORMS: { sign: string; pattern: RegExp; isSecret: (name: string) => boolean }[] = [
  { sign: '@', pattern: /(:\/\/([^\s/?#:]{0,200}):)([^\s/?#]{1,2000})(?=@)/g, isSecret: () => true },
  {
    sign: '=',
    pattern: /((?:^|[?&;])([\w.%[\]-]{1,100})=)((?:\{\{.{0,500}?\}\}|[^\s&#;"'<>]+){1,50})/g,
    isSecret: (name) => isCredentialParameter(name.replace(/%5[BD]/gi, '')),
  },
  { sign: '":', pattern: /("([\w.-]{1,100})":\s{0,9}")((?:[^"\\]|\\.){1,5000})(?=")/g, isSecret: isCredentialName },
  { sign: '</', pattern: /(<([\w.:-]{1,100})(?:\s[^<>]{0,300})?>)([^<]+)(?=<\/)/g, isSecret: isCredentialName },
];

/** Rewrites the secrets inside a text: a URL's password, and credentials in query, JSON or XML notation. */
export function replaceEmbedded(text: string, replace: (secret: string, name: string) => string): string {
  let result = text;
  for (const { sign, pattern, isSecret } of FORMS) {
    if (!result.includes(sign)) continue;
    result = result.replace(pattern, (whole, before: string, name: string, secret: string) =>
      isSecret(name) ? before + replace(secret, name) : whole,
    );
  }
  return result;
}
