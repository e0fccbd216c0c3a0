import { Anchor, Button, Card, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { urlOf, type Schemas } from '../../api/client';
import { isResendable, isUnfinished } from '../../api/statuses';
import { Can } from '../../components/Can';
import { defineMessages } from '../../messages';
import { Attempts } from './Attempts';
import { CallLinks } from './CallLinks';
import { CancelButton } from './CancelButton';
import { EventRow } from './EventRow';
import classes from './journal.module.css';
import { Notes } from './Notes';
import { ReplayButton } from './ReplayButton';
import { ResendButton } from './ResendButton';
import { useIsRemoved } from './StepName';
import { WaitDecision } from './WaitDecision';

const say = defineMessages({
  fixStep: { en: 'Fix the step', ru: 'Исправить шаг' },
  fixTrigger: { en: 'Fix the trigger', ru: 'Исправить триггер' },
  editBundle: { en: 'Edit the bundle', ru: 'Изменить связку' },
  open: { en: 'Open on its own page', ru: 'Открыть на отдельной странице' },
  toBundle: { en: 'Go to the bundle', ru: 'Перейти к связке' },
});

interface Props {
  execution: Schemas['Execution'];
  isInList?: boolean;
  /** Shows this step's attempts alone. */
  stepKey?: string;
  onAllSteps?: () => void;
}

export function ExecutionDetails({ execution, isInList, stepKey, onAllSteps }: Props): ReactNode {
  const { id, bundleId, status, error, isFailedPoll } = execution;
  const canCancel = isUnfinished(status) || (status === 'failed' && !isFailedPoll);
  const isRemoved = useIsRemoved({ bundleId, stepKey: error?.stepKey ?? '' });
  const mendStep = isRemoved ? say.editBundle : say.fixStep;
  const editUrl = urlOf('/bundles/{id}/edit', {
    id: bundleId,
    step: error?.stepKey,
    executionId: isFailedPoll ? null : id,
  });
  return (
    <Stack gap="sm" miw={0}>
      <Group gap="xs">
        {error && (
          <Can role="editor">
            <Button component={Link} to={editUrl} variant="default" size="xs">
              {error.stepKey === 'trigger' ? say.fixTrigger() : mendStep()}
            </Button>
          </Can>
        )}
        <Can role="operator">
          {isResendable(status) && <ResendButton id={id} isFailedPoll={isFailedPoll} />}
          {!isFailedPoll && <ReplayButton id={id} />}
          {canCancel && <CancelButton id={id} />}
        </Can>
        <Text size="xs" ml="auto">
          <Anchor component={Link} to={isInList ? `/journal/${id}` : `/bundles/${bundleId}`} inherit>
            {isInList ? say.open() : say.toBundle()}
          </Anchor>
        </Text>
      </Group>
      <Notes execution={execution} />
      <CallLinks execution={execution} />
      {status === 'waiting' && <WaitDecision id={id} bundleId={bundleId} />}
      <Card p={0} className={classes.rows}>
        {!isFailedPoll && !stepKey && <EventRow execution={execution} startsOpen={!error} />}
        <Attempts key={stepKey} execution={execution} stepKey={stepKey} onAllSteps={onAllSteps} />
      </Card>
    </Stack>
  );
}
