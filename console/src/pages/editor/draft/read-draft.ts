import { parseJson } from '../../../api/json';
import { STEP_KINDS } from '../steps/kinds';
import { TRIGGER_KINDS } from '../triggers/kinds';
import { listsIn, withCards, type Draft, type Step } from './steps';
import { fieldName, isFields, valueAt, type Path } from './values';

function checkKind(part: unknown, path: Path, kinds: { type: string }[]): void {
  const types = kinds.map(({ type }) => type);
  if (!isFields(part) || !types.includes(part.type as string))
    throw new Error(`${fieldName(path)} needs one of these types: ${types.join(', ')}`);
}

function checkSteps(steps: unknown, list: Path): void {
  if (!Array.isArray(steps)) throw new Error(`${fieldName(list)} must be a list`);
  steps.forEach((step: Step, at) => {
    checkKind(step, [...list, at], STEP_KINDS);
    if (typeof step.key !== 'string') throw new Error(`${fieldName([...list, at])} needs a key`);
    for (const inner of listsIn(step)) checkSteps(valueAt(step, inner), [...list, at, ...inner]);
  });
}

/** Throws unless the forms can show the text. The rest is for the API to judge. */
export function readDraft(text: string): Draft {
  const draft = parseJson(text) as Draft;
  checkKind(valueAt(draft, ['trigger']), ['trigger'], TRIGGER_KINDS);
  checkSteps(draft.steps, ['steps']);
  return { ...draft, steps: withCards(draft.steps) };
}
