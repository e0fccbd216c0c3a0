import { Box, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction } from '../../api/queries';
import { ConfirmButton } from '../../components/ConfirmButton';
import { Copyable } from '../../components/Copyable';

export function WebhookUrl({ id, url }: { id: string; url: string }): ReactNode {
  const rotate = useAction(() => api.post('/api/bundles/{id}/rotate-url', { id }), {
    done: 'The URL has been replaced.',
  });
  return (
    <Group align="flex-end" gap="xs">
      <Box flex="1 1 260px">
        <Copyable
          label="Webhook URL"
          description="Give it to the service that sends the events, and to nobody else."
          value={url}
        />
      </Box>
      <ConfirmButton
        label="Replace URL"
        question="Replace the URL?"
        answer="Replace"
        loading={rotate.isPending}
        onConfirm={() => rotate.mutate()}
      >
        The old URL stops working at once. Events are refused until the sender has the new one.
      </ConfirmButton>
    </Group>
  );
}
