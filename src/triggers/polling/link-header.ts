const LINK = /<([^<>]*)>((?:[^,"]|"(?:[^"\\]|\\.)*")*)/g;
const PARAMETER = /;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/g;

/** The target of `rel="next"` in a Link header (RFC 8288). */
export function nextLink(header = ''): string | undefined {
  for (const [, target, parameters = ''] of header.matchAll(LINK)) {
    const [, , quoted, bare = ''] =
      [...parameters.matchAll(PARAMETER)].find(([, name = '']) => /^rel$/i.test(name)) ?? [];
    if ((quoted ?? bare).toLowerCase().split(/\s+/).includes('next')) return target;
  }
  return undefined;
}
