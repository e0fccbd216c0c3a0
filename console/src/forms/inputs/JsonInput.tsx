import type { ReactNode } from 'react';
import { parseJson, stringifyJson } from '../../api/json';
import { defineMessages } from '../../messages';
import { useField } from '../form';
import { underField, Unfinished } from '../values';
import { PickingInput } from './PickingInput';
import { useTyped } from './typed';

const say = defineMessages({
  invalid: { en: 'is not valid JSON: {reason}', ru: 'некорректный JSON: {reason}' },
  asJson: { en: '{label} as JSON', ru: '{label} в виде JSON' },
});

const show = (value: unknown): string =>
  value instanceof Unfinished ? String(value.typed) : stringifyJson(value ?? {}, 2);

function read(text: string): unknown {
  try {
    return (text.trim() ? parseJson(text) : null) ?? {};
  } catch (error) {
    return new Unfinished(text, say.invalid({ reason: (error as Error).message }));
  }
}

export function JsonInput({ name, label }: { name: string; label: string }): ReactNode {
  const { value, error } = useField(name);
  const [text, setText] = useTyped(name, show, read);
  return (
    <PickingInput
      aria-label={say.asJson({ label })}
      syntax="json"
      minRows={3}
      value={text}
      error={value instanceof Unfinished ? underField(value.message) : error}
      onChange={setText}
    />
  );
}
