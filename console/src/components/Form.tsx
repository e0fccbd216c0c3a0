import { Alert, Stack } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

/** Runs an `inline` action on submit, and shows its error above the fields. */
export function Form({
  action,
  children,
}: {
  action: UseMutationResult<unknown, Error, void>;
  children: ReactNode;
}): ReactNode {
  return (
    <form onSubmit={(event) => (event.preventDefault(), action.mutate())}>
      <Stack>
        {action.error && <Alert color="red">{action.error.message}</Alert>}
        {children}
      </Stack>
    </form>
  );
}
