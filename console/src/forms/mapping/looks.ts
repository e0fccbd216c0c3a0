import { defineMessages } from '../../messages';
import { sentence, valueAt, type Path } from '../values';
import { readMapped, readPath } from './mapped';
import type { Mapping } from './mapping';
import { glimpse, labelKey, shortName } from './names';
import type { Preview } from './previews';
import { startsWith, type Source } from './sources';

const say = defineMessages({
  notInSample: { en: 'not in the sample', ru: 'нет в примере' },
  notEarlier: {
    en: '“{name}” comes from the step “{step}”, which does not run before this one. Pick another value.',
    ru: '«{name}» берётся из шага «{step}», который не выполняется перед этим. Выберите другое значение.',
  },
  withSample: { en: 'With the sample: {reason}', ru: 'На примере: {reason}' },
});

/** How an expression shows as a pill. */
export interface Look {
  /** The title of the step that it comes from. */
  origin?: string;
  name: string;
  value?: string;
  kind: 'value' | 'converted' | 'formula';
  /** Why it can never work. */
  error?: string;
  /** Why it does not work with this sample. */
  warning?: string;
  isMissing?: boolean;
}

/** A plain path that the sample has is known to work, so the server is not asked about it. */
export function needsPreview(source: string, { names, values }: Mapping): boolean {
  const path = readPath(source);
  return !path || !names.includes(String(path[0])) || valueAt(values, path) === undefined;
}

export const warningOf = (preview: Preview | undefined): string | undefined =>
  preview?.error && preview.isValid ? say.withSample({ reason: preview.error.message }) : undefined;

/** Whether the sample has the data that the path leads into, so that the value's absence says something. */
function isSampled(path: Path, { values }: Mapping): boolean {
  const depth = path[0] === 'steps' ? 3 : path[0] === 'trigger' ? 2 : 1;
  return (valueAt(values, path.slice(0, depth)) ?? null) !== null;
}

const sourceFor = (path: Path, mapping: Mapping): Source | undefined =>
  mapping.sources().find(({ roots }) => roots.some((root) => startsWith(path, root)));

export function lookOf(source: string, mapping: Mapping, preview: Preview | undefined): Look {
  const error = preview?.error && !preview.isValid ? sentence(preview.error.message) : undefined;
  const checked = { error, warning: warningOf(preview) };
  const mapped = readMapped(source);
  if (!mapped) {
    const value = preview?.value === undefined ? undefined : glimpse(preview.value);
    return { ...checked, kind: 'formula', name: source, value };
  }

  const { path, conversions } = mapped;
  const from = sourceFor(path, mapping);
  const declared = from?.declared.find((other) => labelKey(other.path) === labelKey(path));
  const name = declared?.label ?? shortName(path);
  const key = path[0] === 'steps' ? path[1]?.toString() : undefined;
  const origin = key === undefined ? undefined : (from?.title ?? mapping.titleOf(key));
  if (key !== undefined && !mapping.runsEarlier(key)) checked.error = say.notEarlier({ name, step: origin ?? key });
  const value = needsPreview(source, mapping) ? preview?.value : valueAt(mapping.values, path);
  const isMissing = value === undefined && valueAt(mapping.values, path) === undefined && isSampled(path, mapping);
  return {
    ...checked,
    kind: conversions.length > 0 ? 'converted' : 'value',
    origin,
    name,
    value: isMissing ? say.notInSample() : value === undefined ? undefined : glimpse(value),
    isMissing,
  };
}
