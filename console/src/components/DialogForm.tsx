import { Alert, Button, Group, Stack } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

interface Props {
  action: UseMutationResult<unknown, Error, void>;
  button: string;
  onCancel: () => void;
  children: ReactNode;
}

/** Runs an `inline` action. Its error is next to the buttons, since a long dialog's top is out of sight by then. */
export function DialogForm({ action, button, onCancel, children }: Props): ReactNode {
  return (
    <form onSubmit={(event) => (event.preventDefault(), action.mutate())}>
      <Stack>
        {children}
        {action.error && <Alert color="red">{action.error.message}</Alert>}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
          <Button type="submit" loading={action.isPending}>
            {button}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
