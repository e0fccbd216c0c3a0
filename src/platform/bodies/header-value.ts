export interface HeaderValue {
  /** What stands before the parameters, in lower case; empty without a header. */
  type: string;
  parameters: Map<string, string>;
}

const PARAMETER = /;[ \t]*([\w*-]+)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|([^;,]*))/g;

/** Splits a Content-Type or a Content-Disposition. */
export function parseHeaderValue(header = ''): HeaderValue {
  const parameters = new Map<string, string>();
  for (const [, name = '', quoted, bare = ''] of header.matchAll(PARAMETER)) {
    parameters.set(name.toLowerCase(), quoted?.replace(/\\(["\\])/g, '$1') ?? bare.trim());
  }
  const [type = ''] = header.trim().split(/[;,\s]/, 1);
  return { type: type.toLowerCase(), parameters };
}
