import { useContext, useState, type ReactNode } from 'react';
import type { Field, Kind } from './catalog';
import { FieldControl } from './FieldControl';
import { PartContext, useForm } from './form';
import { Select } from './inputs/inputs';
import { useSetAside } from './set-aside';
import { isUnset, isWithin, underField, valueAt } from './values';

/** A choice among fields of which only one may be set, and the chosen one's control. */
export function OneOf({ oneOf, fields }: { oneOf: NonNullable<Kind['oneOf']>; fields: Field[] }): ReactNode {
  const { values, set, problems } = useForm();
  const part = useContext(PartContext);
  const filled = fields.find(({ name }) => !isUnset(valueAt(values, [...part, name])));
  const [lastChosen, setLastChosen] = useState(filled?.name);
  const chosen = filled ?? fields.find(({ name }) => name === lastChosen) ?? fields[0];
  const others = fields.filter((field) => field !== chosen);
  const problem = problems.find(({ field }) => others.some(({ name }) => isWithin(field, [...part, name])));
  const swap = useSetAside();
  const choose = (next: string): void => {
    setLastChosen(next);
    const earlier = swap(chosen?.name ?? '', valueAt(values, [...part, chosen?.name ?? '']), next);
    for (const { name } of fields) set([...part, name], (name === next && earlier) || null);
  };
  if (!chosen) return null;
  return (
    <>
      <Select
        label={oneOf.label}
        options={Object.fromEntries(fields.map(({ name, label }) => [name, oneOf.fields[name] ?? label]))}
        error={problem && underField(problem.message)}
        value={chosen.name}
        onChange={choose}
      />
      <FieldControl key={chosen.name} field={chosen} />
    </>
  );
}
