import { ActionIcon, CopyButton, TextInput } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** A URL or a secret to take elsewhere. Focus selects it, since browsers offer no clipboard over plain HTTP. */
export function Copyable({
  label,
  value,
  description,
}: {
  label: string;
  value: string;
  description?: string;
}): ReactNode {
  const button = (
    <CopyButton value={value}>
      {({ copied, copy }) => (
        <ActionIcon variant="subtle" color="gray" aria-label={copied ? 'Copied' : 'Copy'} onClick={copy}>
          {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
        </ActionIcon>
      )}
    </CopyButton>
  );
  return (
    <TextInput
      readOnly
      label={label}
      description={description}
      value={value}
      onFocus={({ target }) => target.select()}
      rightSection={button}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 13 } }}
    />
  );
}
