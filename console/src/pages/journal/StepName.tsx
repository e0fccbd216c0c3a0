import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useCatalog } from '../../forms/catalog';
import { withInputLabels } from '../../picture/input-labels';
import { useLooks, useStepTitles } from '../../picture/looks';
import { allSteps, type Step } from '../../picture/step-tree';
import { stepName } from './words';

/** Many rows name steps of one bundle, and share one reading of it. */
const FRESH_MS = 60_000;

interface Props {
  bundleId: string;
  stepKey: string;
}

function useBundle(id: string): Schemas['Bundle'] | undefined {
  return useQuery({
    queryKey: ['/api/bundles/{id}', { id }],
    queryFn: () => api.get('/api/bundles/{id}', { id }),
    staleTime: FRESH_MS,
  }).data;
}

/** The step as the bundle has it now, or nothing if it is gone. */
function useNamed({ bundleId, stepKey }: Props): Step[] {
  const hasCatalog = useCatalog().isSuccess;
  const bundle = useBundle(bundleId);
  return useMemo(() => {
    const steps = hasCatalog && bundle ? allSteps(bundle.steps) : [];
    return steps.map(({ step }) => step).filter(({ key }) => key === stepKey);
  }, [hasCatalog, bundle, stepKey]);
}

/** False until that is known. */
export function useIsRemoved(props: Props): boolean {
  const isKnown = [useCatalog().data, useBundle(props.bundleId)].every(Boolean);
  return useNamed(props).length === 0 && isKnown;
}

/** A step's title as the editor shows it. Undefined for a step that is gone, and until the bundle has been read. */
export function useStepTitle(props: Props): string | undefined {
  return useStepTitles(useNamed(props)).get(props.stepKey);
}

/** A step's title, or else its key. */
export function StepName(props: Props): ReactNode {
  return useStepTitle(props) ?? stepName(props.stepKey);
}

/** A step's error, which names an action's input as the editor does. */
export function StepError({ message, ...props }: Props & { message: string }): ReactNode {
  const named = useNamed(props);
  const looks = useLooks(named);
  return withInputLabels(message, named[0] && looks.appPartOf(named[0])?.part.fields);
}
