import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction, useGet } from '../../api/queries';
import { Can } from '../../components/Can';
import { defineMessages } from '../../messages';
import { useStepTitle } from './StepName';

const say = defineMessages({
  waits: { en: 'The step “{step}” waits for an answer.', ru: 'Шаг «{step}» ждёт ответа.' },
  waitsAtItem: {
    en: 'The step “{step}” waits for an answer about item {item}.',
    ru: 'Шаг «{step}» ждёт ответа по элементу {item}.',
  },
  approve: { en: 'Approve', ru: 'Одобрить' },
  reject: { en: 'Reject', ru: 'Отклонить' },
  recorded: { en: 'Your answer has been recorded.', ru: 'Ваш ответ записан.' },
});

/** Shows nothing unless the execution stands at a wait step that is still open. */
export function WaitDecision({ id, bundleId }: { id: string; bundleId: string }): ReactNode {
  const wait = useGet('/api/executions/{id}/wait', { id }, { live: true }).data?.wait;
  const decide = useAction(
    (decision: { stepKey: string; items: number[]; approved: boolean }) =>
      api.post('/api/executions/{id}/wait', { id }, decision),
    { done: say.recorded() },
  );
  const title = useStepTitle({ bundleId, stepKey: wait?.stepKey ?? '' });
  if (!wait) return null;
  const { stepKey, items } = wait;
  const step = title ?? stepKey;
  const item = items.map((index) => index + 1).join('.');
  return (
    <Group gap="xs">
      <Text size="sm" role="status">
        {item ? say.waitsAtItem({ step, item }) : say.waits({ step })}
      </Text>
      <Can role="operator">
        <Button size="xs" disabled={decide.isPending} onClick={() => decide.mutate({ stepKey, items, approved: true })}>
          {say.approve()}
        </Button>
        <Button
          size="xs"
          variant="default"
          disabled={decide.isPending}
          onClick={() => decide.mutate({ stepKey, items, approved: false })}
        >
          {say.reject()}
        </Button>
      </Can>
    </Group>
  );
}
