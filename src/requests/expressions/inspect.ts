import { parse } from './parse.js';
import { describe } from './problem.js';
import { stepKeysOf } from './syntax.js';
import { splitTemplate } from './template.js';

export interface Inspection {
  /** Why it can never work, in words for its author. */
  problem: string | null;
  /** The keys read as `steps.<key>`. */
  stepKeys: string[];
}

export function inspectExpression(source: string): Inspection {
  try {
    return { problem: null, stepKeys: [...new Set(stepKeysOf(parse(source).root))] };
  } catch (error) {
    return { problem: describe(error), stepKeys: [] };
  }
}

export function inspectTemplate(template: string): Inspection {
  const { segments, problem } = splitTemplate(template);
  const found = segments.flatMap((segment) => ('source' in segment ? [inspectExpression(segment.source)] : []));
  return {
    problem: found.find((inspection) => inspection.problem)?.problem ?? problem,
    stepKeys: [...new Set(found.flatMap((inspection) => inspection.stepKeys))],
  };
}

/** The template without its `{{ … }}` parts. */
export function literalText(template: string): string {
  return splitTemplate(template)
    .segments.map((segment) => ('literal' in segment ? segment.literal : ''))
    .join('');
}
