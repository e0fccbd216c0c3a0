import { Button, Text } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction, useGet } from '../../api/queries';

interface Props {
  id: string;
  isResendable: boolean;
  isFailedPoll: boolean;
}

export function ResendButton({ id, isResendable, isFailedPoll }: Props): ReactNode {
  const reasonId = useId();
  const verdict = useGet('/api/executions/{id}/resend', { id }, { live: true, enabled: isResendable });
  const resend = useAction(() => api.post('/api/executions/{id}/resend', { id }), {
    done: isFailedPoll ? 'Polling again. What it finds becomes new executions.' : undefined,
  });
  const reason = isResendable ? verdict.data?.refusal?.detail : 'Only an execution with an error can be re-sent.';
  return (
    <>
      <Button
        size="xs"
        disabled={Boolean(reason)}
        aria-describedby={reasonId}
        loading={resend.isPending}
        onClick={() => resend.mutate()}
      >
        Resend
      </Button>
      <Text id={reasonId} size="xs" c="dimmed" flex={reason && '1 1 220px'}>
        {reason}
      </Text>
    </>
  );
}
