import { Button, Modal, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';

interface Props extends Omit<ButtonProps, 'children'> {
  label: string;
  title?: string;
  children: (close: () => void) => ReactNode;
}

/** A button that opens a dialog. Its content starts afresh each time, and a stray click does not discard it. */
export function DialogButton({ label, title = label, children, ...button }: Props): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button {...button} onClick={open}>
        {label}
      </Button>
      <Modal opened={opened} onClose={close} title={title} size={560} closeOnClickOutside={false}>
        {children(close)}
      </Modal>
    </>
  );
}
