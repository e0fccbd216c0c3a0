import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { CARD, type Step } from '../draft/steps';
import { Choice } from '../fields/inputs';
import { ScopeContext } from '../fields/Picker';
import { PartCard } from '../PartCard';
import { useSample } from '../trials/sample';
import { StepTrial } from '../trials/StepTrial';
import { usePreview } from '../trials/trials';
import { kindOf } from './kinds';
import { StepName } from './StepName';

function StepForm({ step }: { step: Step }): ReactNode {
  const { Form } = kindOf(step);
  const { answers, hint } = useSample();
  const preview = usePreview(step);
  return (
    <ScopeContext
      value={{ scope: preview.data?.trial.scope, hint: hint ?? "Test an earlier step to see its answer's fields." }}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <StepName stepKey={step.key} />
        <Choice name="onError" label="If it fails" options={{ stop: 'Stop here', continue: 'Go on anyway' }} />
      </SimpleGrid>
      <Form part={step} answer={answers.get(step[CARD])?.response} />
      <StepTrial step={step} preview={preview} />
    </ScopeContext>
  );
}

export function StepCard({ step, actions }: { step: Step; actions: ReactNode }): ReactNode {
  const { Icon, summary } = kindOf(step);
  return (
    <PartCard id={step[CARD]} Icon={Icon} title={step.key} summary={summary(step)} actions={actions}>
      <StepForm step={step} />
    </PartCard>
  );
}
