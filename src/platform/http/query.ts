/** A copy of the URL without some parameters. The rest keep their exact bytes, which a signed URL depends on. */
export function withoutParameters(url: URL, unwanted: (name: string, value: string) => boolean): URL {
  const copy = new URL(url);
  const pairs = url.search.slice(1).split('&');
  const kept = pairs.filter((pair) => ![...new URLSearchParams(pair)].some(([name, value]) => unwanted(name, value)));
  if (kept.length < pairs.length) copy.search = kept.join('&');
  return copy;
}

/** A copy of the URL in which these parameters replace any of the same name. */
export function withParameters(url: URL, parameters: Record<string, string>): URL {
  if (Object.keys(parameters).length === 0) return url;
  const copy = withoutParameters(url, (name) => Object.hasOwn(parameters, name));
  const added = new URLSearchParams(parameters).toString().replaceAll('+', '%20');
  copy.search = copy.search ? `${copy.search}&${added}` : added;
  return copy;
}
