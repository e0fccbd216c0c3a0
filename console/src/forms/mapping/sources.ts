import { defineMessages } from '../../messages';
import { catalog, type Kind } from '../catalog';
import { placedFields, type PlacedField } from '../declared';
import type { Form, Returned } from '../form';
import { childrenOf, isFields, textOf, valueAt, type Fields, type Path } from '../values';
import { NOW, readPath } from './mapped';
import { bare } from './scan';

const say = defineMessages({
  trigger: { en: 'Trigger', ru: 'Триггер' },
  loopItem: { en: 'Current item', ru: 'Текущий элемент' },
  listItem: { en: 'An item of the list', ru: 'Элемент списка' },
  answer: { en: 'The answer', ru: 'Ответ' },
  variables: { en: 'Variables', ru: 'Переменные' },
  connection: { en: 'Secrets of the connection', ru: 'Секреты подключения' },
  other: { en: 'Other', ru: 'Другое' },
});

/** Where mapped values come from: one group of the picker. */
export interface Source {
  title: string;
  /** Its values are at or under these. */
  roots: Path[];
  /** What it is known to give, with or without a sample. These paths are whole. */
  declared: Returned[];
}

export const startsWith = (path: Path, start: Path): boolean => start.every((key, at) => path[at] === key);

const kindAmong = (kinds: Kind[], part: Fields): Kind | undefined => kinds.find(({ type }) => type === part.type);

const fieldsOf = (step: Fields): PlacedField[] => placedFields(kindAmong(catalog().steps, step)?.fields ?? [], step);

const listsOf = (step: Fields): PlacedField[] => fieldsOf(step).filter(({ field }) => field.type === 'steps');

const keyOf = (step: Fields): string => textOf(step.key);

const stepsIn = (list: unknown): Fields[] => childrenOf(list).flatMap(([, step]) => (isFields(step) ? [step] : []));

const atAnyDepth = (list: unknown): Fields[] =>
  stepsIn(list).flatMap((step) => [step, ...listsOf(step).flatMap(({ value }) => atAnyDepth(value))]);

export function stepTitle(form: Form, key: string): string {
  const step = atAnyDepth(valueAt(form.values, ['steps'])).find((each) => keyOf(each) === key);
  return (step && form.describe?.(step).title) ?? key;
}

/** A step with those inside it. What the steps of a loop give stays in the loop. */
function withInner(step: Fields): Fields[] {
  const lists = listsOf(step).filter(({ field }) => !field.loop);
  return [step, ...lists.flatMap(({ value }) => stepsIn(value).flatMap(withInner))];
}

export interface Surroundings {
  /** The steps that run before a place in the draft, in their order. */
  earlier: Fields[];
  /** The loops around it, the outermost first. */
  loops: Fields[];
  /** The keys that an expression there may read. Beside those of the above, they are of earlier paths of a branch. */
  keys: string[];
}

/** `place` is a path within the list of steps. */
export function surroundings(list: unknown, [at, ...within]: Path): Surroundings {
  const steps = stepsIn(list);
  const earlier = steps.slice(0, Number(at)).flatMap(withInner);
  const step = steps[Number(at)];
  const lists = step ? listsOf(step) : [];
  const inner = lists.find(({ path }) => startsWith(within, path) && within.length > path.length);
  if (!step || !inner) return { earlier, loops: [], keys: earlier.map(keyOf) };
  const deeper = surroundings(inner.value, within.slice(inner.path.length));
  const listsBefore = lists.slice(0, lists.indexOf(inner));
  const otherPaths = listsBefore.flatMap(({ value }) => stepsIn(value).flatMap(withInner));
  return {
    earlier: [...earlier, ...deeper.earlier],
    loops: inner.field.loop ? [step, ...deeper.loops] : deeper.loops,
    keys: [...[...earlier, step, ...otherPaths].map(keyOf), ...deeper.keys],
  };
}

/** A step that only steers the run, such as a filter or a branch, has no data to map. */
const givesData = (step: Fields): boolean =>
  !fieldsOf(step).some(({ field }) => field.control === 'condition' || (field.type === 'steps' && !field.loop));

function sourceOf(form: Form, part: Fields, kinds: Kind[], root: Path, defaultTitle: string): Source {
  const described = form.describe?.(part);
  const returns: Returned[] = described?.returns ?? kindAmong(kinds, part)?.returns ?? [];
  return {
    title: described?.title ?? (textOf(part.title) || defaultTitle),
    roots: [root],
    declared: returns.map((returned) => ({ ...returned, path: [...root, 'body', ...returned.path] })),
  };
}

/** What is declared of the items of the list that a loop goes through. */
function declaredItems(loop: Fields, sources: Source[], item: Path): Returned[] {
  const expression = fieldsOf(loop).find(({ field }) => field.control === 'listToPick')?.value;
  const list = readPath(bare(textOf(expression)));
  if (!list) return [];
  return sources
    .flatMap(({ declared }) => declared)
    .filter(({ path }) => startsWith(path, [...list, 0]))
    .map((returned) => ({ ...returned, path: [...item, ...returned.path.slice(list.length + 1)] }));
}

function loopSources(form: Form, loops: Fields[], outside: Source[]): Source[] {
  const sources: Source[] = [];
  for (const loop of loops) {
    const key = keyOf(loop);
    const isInnermost = loop === loops.at(-1);
    const above = isInnermost ? [] : ['steps', key];
    sources.unshift({
      title: isInnermost ? say.loopItem() : (form.describe?.(loop).title ?? key),
      roots: ['item', 'index'].map((name) => [...above, name]),
      declared: declaredItems(loop, [...outside, ...sources], [...above, 'item']),
    });
  }
  return sources;
}

/** The sources of a field that can read these `names`, the likeliest first. */
export function sourcesAt(form: Form, { earlier, loops }: Surroundings, names: string[]): Source[] {
  const named = (title: string, roots: string[]): Source => ({
    title,
    roots: roots.filter((root) => root === NOW || names.includes(root)).map((root) => [root]),
    declared: [],
  });
  const trigger = valueAt(form.values, ['trigger']);
  const given = earlier
    .filter(givesData)
    .map((step) => sourceOf(form, step, catalog().steps, ['steps', keyOf(step)], keyOf(step)))
    .reverse();
  if (names.includes('trigger') && isFields(trigger)) {
    given.unshift({ ...sourceOf(form, trigger, catalog().triggers, ['trigger'], ''), title: say.trigger() });
  }
  const sources = [
    ...(loops.length > 0 ? [] : [named(say.listItem(), ['item'])]),
    named(say.answer(), ['body', 'status', 'headers']),
    ...loopSources(form, loops, given),
    ...given,
    named(say.variables(), ['vars']),
    named(say.connection(), ['connection']),
    named(say.other(), ['cursor', 'page', 'hmac', NOW]),
  ];
  return sources.filter(({ roots }) => roots.length > 0);
}
