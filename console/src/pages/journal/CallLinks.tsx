import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { defineMessages } from '../../messages';
import { linkToExecution } from './execution-link';
import { StatusBadge } from './StatusBadge';
import { useStepTitle } from './StepName';

const say = defineMessages({
  calledBy: {
    en: 'It was called by <link>an execution of {bundleName}</link>.',
    ru: 'Вызвано из <link>выполнения связки «{bundleName}»</link>.',
  },
  called: {
    en: 'The step “{step}” called <link>{bundleName}</link>.',
    ru: 'Шаг «{step}» вызвал связку <link>«{bundleName}»</link>.',
  },
  waits: {
    en: 'The step “{step}” waits for <link>{bundleName}</link>.',
    ru: 'Шаг «{step}» ждёт связку <link>«{bundleName}»</link>.',
  },
  held: {
    en: 'That bundle is stopped. This execution goes on once it is started and has answered.',
    ru: 'Та связка остановлена. Выполнение продолжится, когда её запустят и она ответит.',
  },
  failed: {
    en: 'Mend and resend that execution, and this one goes on. Its error: {error}',
    ru: 'Исправьте и переотправьте то выполнение, и это продолжится. Его ошибка: {error}',
  },
  retrying: {
    en: 'That execution will be re-sent automatically. Its error: {error}',
    ru: 'То выполнение будет переотправлено автоматически. Его ошибка: {error}',
  },
});

type CallLink = Schemas['CallLink'];

function whyItWaits({ status, errorMessage }: CallLink): string | null {
  if (status === 'held') return say.held();
  return status === 'failed' || status === 'retrying' ? say[status]({ error: errorMessage ?? '' }) : null;
}

function CalledExecution({ bundleId, call }: { bundleId: string; call: CallLink }): ReactNode {
  const { stepKey, bundleName, isOpen, status } = call;
  const step = useStepTitle({ bundleId, stepKey }) ?? stepKey;
  return (
    <Group gap="xs" role="status">
      <Text size="sm">
        {say[isOpen ? 'waits' : 'called'].rich({ step, bundleName, link: linkToExecution(call.executionId) })}
      </Text>
      <StatusBadge status={status} />
      {isOpen && <Text size="sm">{whyItWaits(call)}</Text>}
    </Group>
  );
}

export function CallLinks({
  execution: { bundleId, calledBy, calls },
}: {
  execution: Schemas['Execution'];
}): ReactNode {
  if (!calledBy && calls.length === 0) return null;
  return (
    <Stack gap={4}>
      {calledBy && (
        <Text size="sm">
          {say.calledBy.rich({ bundleName: calledBy.bundleName, link: linkToExecution(calledBy.executionId) })}
        </Text>
      )}
      {calls.map((call) => (
        <CalledExecution key={call.executionId} bundleId={bundleId} call={call} />
      ))}
    </Stack>
  );
}
