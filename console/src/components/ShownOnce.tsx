import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Copyable } from './Copyable';

interface Props {
  label: string;
  value: string;
  onDone: () => void;
  children: ReactNode;
}

/** The last page of a dialog that has made a secret. */
export function ShownOnce({ label, value, onDone, children }: Props): ReactNode {
  return (
    <Stack>
      <Text>{children}</Text>
      <Copyable label={label} value={value} description="Copy it now. It is not shown again." />
      <Button ml="auto" autoFocus onClick={onDone}>
        Done
      </Button>
    </Stack>
  );
}
