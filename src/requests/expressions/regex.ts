import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { Problem, shorten } from './problem.js';
import { Run } from './run.js';

/** Characters times instructions: below this, a search is over soon even at its worst. */
const QUICK_SEARCH = 2_000_000;

const programs = new LRUCache<RegExp, RE2JS>({ max: 500, memoMethod: (regex) => compileRegex(regex) });

export function compileRegex(regex: RegExp): RE2JS {
  const flags = (regex.ignoreCase ? RE2JS.CASE_INSENSITIVE : 0) | (regex.multiline ? RE2JS.MULTILINE : 0);
  const refuse = (cause: string): Problem =>
    new Problem(
      `the regular expression /${shorten(regex.source, 80)}/ is not supported (${cause}); ` +
        'write it in RE2 syntax, without lookahead, lookbehind or backreferences',
    );
  // The translation would read a named backreference as plain letters.
  if (/(?<!\\)(\\\\)*\\(k<|[1-9])/.test(regex.source)) throw refuse('it has a backreference');
  try {
    return RE2JS.compile(RE2JS.translateRegExp(regex.source), flags);
  } catch (error) {
    throw refuse(shorten((error as Error).message, 120));
  }
}

/** The part of `RegExp` that JSONata uses, in time linear in the text. */
export class LinearRegex {
  lastIndex = 0;

  constructor(private readonly regex: RegExp) {}

  exec(text: string): ((string | undefined)[] & { index: number }) | null {
    if (typeof text !== 'string') throw new Problem('a regular expression needs text; use $string()');
    const run = Run.current instanceof Run ? Run.current : undefined;
    run?.checkTime();
    const program = programs.memo(this.regex);
    const matcher = program.matcher(text);
    const search = (): (string | undefined)[] | null =>
      matcher.find(this.lastIndex)
        ? Array.from({ length: matcher.groupCount() + 1 }, (_, group) => matcher.group(group) ?? undefined)
        : null;
    const long = (text.length - this.lastIndex) * program.programSize() > QUICK_SEARCH;
    try {
      const groups = long && run ? run.interruptible(search) : search();
      if (!groups) return null;
      this.lastIndex = matcher.end();
      return Object.assign(groups, { index: matcher.start() });
    } catch (error) {
      // An interrupted search leaves the program's own caches half written.
      programs.delete(this.regex);
      throw error;
    }
  }
}
