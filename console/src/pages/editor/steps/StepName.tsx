import { TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useEditing, useField } from '../draft/editing';
import { keysOf, renamed } from '../draft/steps';

/** A step's key. It changes when the field is left, together with all that reads it. */
export function StepName({ stepKey }: { stepKey: string }): ReactNode {
  const { draft, set } = useEditing();
  const { error } = useField('key');
  const [typed, setTyped] = useState(stepKey);
  const key = typed.trim().replace(/\s+/g, '_') || stepKey;
  const isTaken = key !== stepKey && keysOf(draft.steps).includes(key);
  const commit = (): void => {
    if (isTaken) return;
    setTyped(key);
    if (key !== stepKey) set(['steps'], renamed(draft.steps, stepKey, key));
  };
  return (
    <TextInput
      label="Step name"
      value={typed}
      error={isTaken ? `Another step has this name, so this one stays "${stepKey}".` : error}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={(event) => event.key === 'Enter' && commit()}
    />
  );
}
