import { createContext, useContext, type ReactNode } from 'react';
import type { Field } from './catalog';
import type { PickingProps } from './inputs/PickingInput';
import { fieldName, isWithin, underField, valueAt, type FieldProblem, type Fields, type Path } from './values';

export interface ControlProps {
  field: Field;
}
export type Control = (props: ControlProps) => ReactNode;

/** What a field's `control` names. What it leaves out is done as the field's type says. */
export interface SpecialControl {
  Control?: Control;
  /** Only under the name `picking`: the input for every text that holds expressions. */
  Input?: (props: PickingProps) => ReactNode;
}
export type Controls = Record<string, SpecialControl>;

/** A value that a step or a trigger says it gives, so that it can be picked before any test. */
export interface Returned {
  /** From its `body`. A field of a list's items has a 0 in it, as `['lines', 0, 'sku']` does. */
  path: Path;
  label: string;
  isList?: boolean;
}

/** What the page knows of a step or a trigger beyond its kind. */
export interface Description {
  title?: string;
  returns?: Returned[];
}

/** What the renderer needs from the page around it. */
export interface Form {
  values: unknown;
  set: (path: Path, value: unknown) => void;
  problems: FieldProblem[];
  /** By the name of a control, or else of a type. Only the page can draw the type `steps`. */
  controls?: Controls;
  /** A dot is part of a field's name, as in the inputs of apps, and does not lead into an object. */
  hasDotsInNames?: boolean;
  describe?: (stepOrTrigger: Fields) => Description;
}

export const FormContext = createContext<Form | null>(null);
export const useForm = (): Form => useContext(FormContext) as Form;

/** The part of the values, such as a step, from which the fields below it are named. */
export const PartContext = createContext<Path>([]);

interface FieldState {
  path: Path;
  value: unknown;
  set: (value: unknown) => void;
  /** The first problem in or under it. */
  error: string | undefined;
  /** The problem of the field as a whole, for one whose parts show their own. */
  ownError: string | undefined;
}

/** `name` may go through objects, as `request.url` does. */
export function useField(name: string): FieldState {
  const { values, set, problems, hasDotsInNames } = useForm();
  const path = [...useContext(PartContext), ...(hasDotsInNames ? [name] : name.split('.'))];
  const within = problems.filter(({ field }) => isWithin(field, path));
  const own = within.find(({ field }) => field === fieldName(path));
  return {
    path,
    value: valueAt(values, path),
    set: (value) => set(path, value),
    error: within[0] && underField(within[0].message),
    ownError: own && underField(own.message),
  };
}
