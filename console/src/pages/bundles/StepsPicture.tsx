import { Modal } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { urlOf } from '../../api/client';
import { DataView } from '../../components/DataView';
import { defineMessages } from '../../messages';
import { BundlePicture } from '../../picture/BundlePicture';
import { useStepTitles } from '../../picture/looks';
import { allSteps } from '../../picture/step-tree';
import { useCan } from '../../shell/workspace';
import type { Bundle } from './words';

const say = defineMessages({
  step: { en: 'Settings of the step “{title}”', ru: 'Настройки шага «{title}»' },
  trigger: { en: 'Settings of the trigger', ru: 'Настройки триггера' },
});

function Settings({ bundle, stepKey, onClose }: { bundle: Bundle; stepKey: string; onClose: () => void }): ReactNode {
  const step = allSteps(bundle.steps).find((each) => each.step.key === stepKey)?.step;
  const title = useStepTitles(bundle.steps).get(stepKey) ?? stepKey;
  return (
    <Modal opened size={640} onClose={onClose} title={step ? say.step({ title }) : say.trigger()}>
      <DataView value={step ?? bundle.trigger} />
    </Modal>
  );
}

/** A step opens in the editor, or for those who may only read it, in a dialog. */
export function StepsPicture({ bundle }: { bundle: Bundle }): ReactNode {
  const navigate = useNavigate();
  const canEdit = useCan('editor');
  const [shown, setShown] = useState<string>();
  const edit = (step: string): void => void navigate(urlOf(`/bundles/${bundle.id}/edit`, { step }));
  return (
    <>
      <BundlePicture definition={bundle} onSelect={canEdit ? edit : setShown} />
      {shown && <Settings bundle={bundle} stepKey={shown} onClose={() => setShown(undefined)} />}
    </>
  );
}
