import { useContext } from 'react';
import { useAll } from '../../api/queries';
import { PartContext, useForm } from '../form';
import { ScopeContext } from '../scope';
import { isFields, valueAt, type Fields } from '../values';
import { sourcesAt, stepTitle, surroundings, type Source } from './sources';

/** What can be mapped into the fields at one place of a bundle's draft. */
export interface Mapping {
  /** The names that an expression there may begin with. */
  names: string[];
  /** The sample's data under those names. */
  values: Fields;
  /** Worked out when first asked for, since a long bundle has many and most fields need none. */
  sources: () => Source[];
  runsEarlier: (stepKey: string) => boolean;
  /** Of any step of the draft. One that is not there goes by its key. */
  titleOf: (stepKey: string) => string;
  hint: string | undefined;
}

function once<T>(work: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= work());
}

export function useMapping(): Mapping {
  const form = useForm();
  const part = useContext(PartContext);
  const { scope, hint, seen = [] } = useContext(ScopeContext);
  const { data: variables = [] } = useAll('/api/variables');

  const around = once(() => surroundings(valueAt(form.values, ['steps']), part[0] === 'steps' ? part.slice(1) : [0]));
  const names = ['vars', ...seen];
  if (part[0] !== 'trigger') names.push('trigger');
  if (part[0] === 'steps') names.push('steps');
  const isNested = part.lastIndexOf('steps') > 0;
  if (isNested && around().loops.length > 0) names.push('item', 'index');
  const vars = Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  const values = { ...(isFields(scope) && scope), vars };
  return {
    names,
    values,
    hint,
    sources: once(() => sourcesAt(form, around(), names)),
    runsEarlier: (stepKey) => around().keys.includes(stepKey),
    titleOf: (stepKey) => stepTitle(form, stepKey),
  };
}
