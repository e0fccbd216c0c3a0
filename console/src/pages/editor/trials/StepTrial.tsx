import { Alert, Button, Divider, Group, Stack, Text } from '@mantine/core';
import { IconPlayerPlay } from '@tabler/icons-react';
import { useMutation, type UseQueryResult } from '@tanstack/react-query';
import { useContext, type ReactNode } from 'react';
import { api } from '../../../api/client';
import { PartContext, useEditing } from '../draft/editing';
import { CARD, type Step } from '../draft/steps';
import { fieldName, isWithin } from '../draft/values';
import { problemText } from '../Problems';
import { kindOf } from '../steps/kinds';
import { Outcome } from './Outcome';
import { useSample } from './sample';
import { preview as previewOf, useTrialInput, type Preview } from './trials';

/** What a step would do with the sample, and a button that does it. */
export function StepTrial({ step, preview }: { step: Step; preview: UseQueryResult<Preview> }): ReactNode {
  const { effect } = kindOf(step);
  const [editing, path, input] = [useEditing(), useContext(PartContext), useTrialInput(step)];
  const { remember, chosen } = useSample();
  const test = useMutation({
    async mutationFn() {
      const { problems, body } = await previewOf(input);
      editing.report([
        ...editing.problems.filter(({ field }) => !isWithin(field, path)),
        ...problems.map(({ field, message }) => ({ field: fieldName([...path, field]), message })),
      ]);
      if (problems.length > 0) return null;
      const trial = await api.post('/api/steps/run', {}, body);
      if (effect) remember(step[CARD], trial);
      return { trial, chosen };
    },
  });
  const [problem] = preview.data?.problems ?? [];
  return (
    <>
      <Divider />
      <Stack gap={6} role="group" aria-label="Preview">
        <Text fw={600}>{effect ? 'What would be sent' : 'Result for the sample'}</Text>
        {preview.error && <Text c="dimmed">{preview.error.message}</Text>}
        {problem && <Text c="dimmed">This shows once the step is complete. {problemText(problem)}</Text>}
        {preview.data && !problem && <Outcome trial={preview.data.trial} />}
      </Stack>
      <Group gap="sm">
        <Button
          variant="light"
          leftSection={<IconPlayerPlay size={16} />}
          loading={test.isPending}
          onClick={() => test.mutate()}
        >
          Test this step
        </Button>
        <Text size="xs" c="dimmed">
          {effect ?? 'This sends nothing.'}
        </Text>
      </Group>
      {test.error && <Alert color="red">{test.error.message}</Alert>}
      {test.data?.chosen === chosen && (
        <Stack gap={6} role="status" aria-label="Test result">
          <Text fw={600}>{test.data.trial.error ? 'The test failed' : 'The test worked'}</Text>
          <Outcome trial={{ ...test.data.trial, request: null }} />
        </Stack>
      )}
    </>
  );
}
