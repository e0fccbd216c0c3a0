import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** It takes the focus, which the removed card has just lost. */
export function RemovedStep({ stepKey, onUndo }: { stepKey: string; onUndo: () => void }): ReactNode {
  return (
    <Group gap="xs" px="sm" role="status">
      <Text c="dimmed">Removed {stepKey}.</Text>
      <Button variant="subtle" size="compact-sm" autoFocus onClick={onUndo}>
        Undo
      </Button>
    </Group>
  );
}
