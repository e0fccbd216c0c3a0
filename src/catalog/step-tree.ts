import { fieldName } from '../platform/api/problem.js';
import { defineMessages } from '../platform/messages/messages.js';
import type { FieldCheck } from '../requests/field-check.js';
import { filledFields } from './field-values.js';
import { STEP_KINDS, type Step, type StepKind } from './step-kind.js';

const messages = defineMessages('stepKey', {
  refusedInLoop: {
    en: 'a {type} step cannot stand inside a loop; put it after the loop',
    ru: 'шаг {type} не может стоять внутри цикла; поставьте его после цикла',
  },
  taken: { en: 'another step has the key "{key}"', ru: 'ключ «{key}» уже есть у другого шага' },
});

/** Steps inside a step. `field` is where the list stands in it, and `label` tells it from the step's other lists. */
export interface StepList {
  field: string;
  label: string;
  steps: Step[];
  isLoop: boolean;
  sees: string[];
}

export const isLoop = ({ fields }: StepKind): boolean => Object.values(fields).some(({ spec }) => spec.isLoop);

export function listsOf(step: Step): StepList[] {
  const filled = [...filledFields(STEP_KINDS.of(step).fields, step)];
  return filled
    .filter(({ field }) => field.spec.type === 'steps')
    .map(({ field, holder, name, path, sees }) => ({
      field: fieldName(path),
      // A list within a list's item, as a branch has for each path, goes by that item's key.
      label: path.length > 1 ? String(holder.key) : '*',
      steps: holder[name] as Step[],
      isLoop: field.spec.isLoop === true,
      sees,
    }));
}

/** Where each step stands, from top to bottom, as `key` or `branch/path/key`. A resend compares these. */
export function positionsOf(steps: Step[], prefix = ''): string[] {
  return steps.flatMap((step) => [
    prefix + step.key,
    ...listsOf(step).flatMap((list) => positionsOf(list.steps, `${prefix}${step.key}/${list.label}/`)),
  ]);
}

/** A resend needs the steps up to the failed one to be the same ones, in the same order. */
export function hasMoved(failedAfter: readonly string[], positions: readonly string[]): boolean {
  return failedAfter.some((position, at) => positions[at] !== position);
}

/** The key at the end of a position. */
export const keyAt = (position: string): string => position.slice(position.lastIndexOf('/') + 1);

/** The steps at every depth, from top to bottom. */
export const allSteps = (steps: Step[]): Step[] =>
  steps.flatMap((step) => [step, ...listsOf(step).flatMap((list) => allSteps(list.steps))]);

export function checkSteps(steps: Step[], check: FieldCheck): void {
  checkList({ field: 'steps', steps }, check.seeing(['trigger', 'steps']), new Set(), new Set());
}

/** `readable` gains this list's keys. What a loop's steps give is read through the loop, so those stay inside. */
function checkList(
  { field, steps, isInLoop }: Pick<StepList, 'field' | 'steps'> & { isInLoop?: boolean },
  check: FieldCheck,
  readable: Set<string>,
  taken: Set<string>,
): void {
  for (const [at, step] of steps.entries()) {
    const here = check.within(`${field}[${at}]`, readable);
    if (taken.has(step.key)) here.fail('key', messages.taken({ key: step.key }));
    if (isInLoop && STEP_KINDS.of(step).isRefusedInLoop) here.fail('type', messages.refusedInLoop({ type: step.type }));
    STEP_KINDS.check(step, here);
    taken.add(step.key);
    readable.add(step.key);
    for (const list of listsOf(step)) {
      const inner = { ...list, isInLoop: isInLoop || list.isLoop };
      checkList(inner, here.seeing(list.sees), list.isLoop ? new Set(readable) : readable, taken);
    }
  }
}
