import { Button, Card, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';

const SKIP_REASONS: Record<string, string> = {
  bundle_stopped: 'the bundle is stopped. Start it, then resend again.',
  step_moved: 'the step is no longer where it failed.',
  not_failed: 'already re-sent in the meantime.',
  not_found: 'no longer in the journal.',
};

export function BulkResend({ bulk, onDismiss }: { bulk: Schemas['BulkResend']; onDismiss: () => void }): ReactNode {
  const { id, total, resent, skipped, skippedBecause, done, cancelled } = bulk;
  const cancel = useAction(() => api.delete('/api/resends/{id}', { id }));
  const ending = cancelled ? 'Resend cancelled' : 'Resend finished';
  return (
    <Card component="section" aria-label="Bulk resend" py="sm">
      <Stack gap={6}>
        <Group justify="space-between" wrap="nowrap">
          <Text fw={550} role="status">
            {done ? ending : 'Resending'}: {resent.toLocaleString('en')} of {total.toLocaleString('en')} re-sent
          </Text>
          <Button
            variant="default"
            size="xs"
            flex="none"
            loading={cancel.isPending}
            onClick={done ? onDismiss : () => cancel.mutate()}
          >
            {done ? 'Dismiss' : 'Cancel'}
          </Button>
        </Group>
        {!done && <Progress aria-label="Progress" value={Math.round((100 * (resent + skipped)) / total)} />}
        {Object.entries(skippedBecause).map(([code, count]) => (
          <Text key={code} c="dimmed">
            {count.toLocaleString('en')} skipped: {SKIP_REASONS[code] ?? code}
          </Text>
        ))}
      </Stack>
    </Card>
  );
}
