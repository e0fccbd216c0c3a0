import {
  snippetCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { NOW, writePath } from '../mapping/mapped';
import type { Mapping } from '../mapping/mapping';
import { glimpse } from '../mapping/names';
import { offersOf, type Wanted } from '../mapping/offers';
import { isInsideBraces, type Syntax } from '../mapping/syntax';
import { FUNCTIONS } from './functions';

const WORD = /[$\p{L}_][\p{L}\p{N}_.`[\]]*$/u;
const LONGEST_DETAIL = 40;

function calls(ending: string): Completion[] {
  return FUNCTIONS.map(({ name, args }) => {
    const snippet = `$${name}(${args === '()' ? '' : '#{}'})${ending}`;
    return snippetCompletion(snippet, { label: `$${name}`, detail: args });
  });
}

function paths(mapping: Mapping, wanted: Wanted | undefined, ending: string): Completion[] {
  return mapping
    .sources()
    .flatMap((source) => offersOf(source, mapping.values, wanted))
    .filter(({ path }) => path[0] !== NOW)
    .map(({ path, value }) => ({
      label: writePath(path),
      detail: value === undefined ? undefined : glimpse(value).slice(0, LONGEST_DETAIL),
      apply: writePath(path) + ending,
    }));
}

interface Place {
  syntax: Syntax;
  mapping: Mapping;
  wanted?: Wanted;
}

/** Completes the names of functions, and the paths that the picker would offer. */
export function complete({ state, pos, explicit }: CompletionContext, latest: () => Place): CompletionResult | null {
  const { syntax, mapping, wanted } = latest();
  const before = state.sliceDoc(0, pos);
  if (syntax !== 'expression' && !isInsideBraces(before)) return null;
  const typed = syntax === 'expression' ? before : before.slice(before.lastIndexOf('{{') + 2);
  const isInQuotes = /["']/.test(typed.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, ''));
  const word = WORD.exec(typed.slice(-200))?.[0] ?? '';
  const isFirstInBraces = syntax !== 'expression' && typed.trim() === word;
  if (isInQuotes || (!word && !explicit && !isFirstInBraces)) return null;

  const isClosed = /^[^{]*\}\}/.test(state.sliceDoc(pos));
  const ending = isFirstInBraces && !isClosed ? ' }}' : '';
  const options = word.startsWith('$') ? calls(ending) : paths(mapping, wanted, ending);
  // Without `update`, CodeMirror asks anew a moment after each key, and until then the open list ignores a click.
  return { from: pos - word.length, options, update: (_result, _from, _to, context) => complete(context, latest) };
}
