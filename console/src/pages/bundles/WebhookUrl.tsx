import { Box, Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction } from '../../api/queries';
import { Confirm } from '../../components/Confirm';
import { Copyable } from '../../components/Copyable';

export function WebhookUrl({ id, url }: { id: string; url: string }): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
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
      <Button variant="default" loading={rotate.isPending} onClick={open}>
        Replace URL
      </Button>
      <Confirm
        opened={isAsking}
        title="Replace the URL?"
        button="Replace"
        onConfirm={() => rotate.mutate()}
        onClose={close}
      >
        The old URL stops working at once. Events are refused until the sender has the new one.
      </Confirm>
    </Group>
  );
}
